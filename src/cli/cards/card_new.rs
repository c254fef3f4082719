//! `card new`.

use serde::Serialize;

use crate::authoring::{Key, NewCard, Revision};
use crate::cli::{Context, Failure, Outcome};
use crate::order::Inserted;

#[derive(Debug, clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    /// Its id, such as frost-wyrm, or its name, such as "Frost Wyrm"
    #[arg(value_name = "ID|NAME")]
    title: String,
    /// Start from a copy of this card; an empty flag, as in --race "", drops a key
    #[arg(long, value_name = "CARD")]
    like: Option<String>,
    /// The set's file to add it to [default: the one with the most cards like it]
    #[arg(long, value_name = "FILE")]
    into: Option<String>,
    /// Check and show the card, but change no file
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    keys: Keys,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The card's keys (one that it needs and you leave out gets a placeholder)")]
struct Keys {
    /// The name to show
    #[arg(long, value_name = "TEXT")]
    name: Option<String>,
    /// monster or magic
    #[arg(long)]
    kind: Option<String>,
    /// The mana that it takes to summon or cast it
    #[arg(long, alias = "mana", value_name = "N")]
    cost: Option<String>,
    /// One of the set's elements
    #[arg(long, value_name = "ID")]
    element: Option<String>,
    /// One of the set's races
    #[arg(long, value_name = "ID")]
    race: Option<String>,
    /// The damage that it starts from
    #[arg(long, alias = "damage", value_name = "N")]
    attack: Option<String>,
    /// A monster's hit points
    #[arg(long, value_name = "N")]
    hp: Option<String>,
    /// What a monster takes off each attack on it
    #[arg(long, value_name = "N")]
    defense: Option<String>,
    /// Its effects, as in "silence; buff=15"; repeatable
    #[arg(long, alias = "effect", value_name = "LIST")]
    effects: Vec<String>,
    /// A rule of its own, as in '{ on = "after", add_attack = 5 }'; repeatable
    #[arg(long, alias = "rule", value_name = "TOML")]
    rules: Vec<String>,
    /// Its labels, as in "undead; rare"; repeatable
    #[arg(long, alias = "tag", value_name = "LIST")]
    tags: Vec<String>,
    /// Its flags, such as guard; repeatable
    #[arg(long, alias = "flag", value_name = "LIST")]
    flags: Vec<String>,
    /// Its named numbers, as in "bite=3; turns=2"; repeatable
    #[arg(long, alias = "number", value_name = "LIST")]
    numbers: Vec<String>,
    /// One of the options to choose from, as in 'grow = { rules = [{ add_attack = 5 }] }'; repeatable
    #[arg(long, alias = "option", value_name = "TOML")]
    options: Vec<String>,
    /// An ability of a monster, written like an option; repeatable
    #[arg(long, alias = "ability", value_name = "TOML")]
    abilities: Vec<String>,
    /// true makes magic a trap
    #[arg(long, value_name = "BOOL")]
    trap: Option<String>,
    /// A magic card's script, as a path under scripts/
    #[arg(long, value_name = "FILE", conflicts_with = "code")]
    script: Option<String>,
    /// A magic card's script, as Rhai
    #[arg(long, value_name = "RHAI")]
    code: Option<String>,
    /// The number for its rules and script
    #[arg(long, value_name = "N")]
    amount: Option<String>,
    /// The step in which a clash card's script runs
    #[arg(long, value_name = "STEP")]
    on: Option<String>,
    /// What its cast or summon names: ally, foe, any, none, or TOML such as '{ side = "ally", zone = "dead" }'
    #[arg(long, value_name = "SIDE")]
    target: Option<String>,
    /// The one position, from 1, that field magic can be cast on
    #[arg(long, value_name = "N")]
    position: Option<String>,
    /// Its price in the shop
    #[arg(long, value_name = "N")]
    price: Option<String>,
    /// How rare it is, such as common
    #[arg(long, value_name = "WORD")]
    rarity: Option<String>,
    /// false keeps it out of packs and random decks
    #[arg(long, value_name = "BOOL")]
    collectible: Option<String>,
    /// The text on the card
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    description: Option<String>,
    /// Its picture, as a path in the game folder
    #[arg(long, value_name = "FILE")]
    image: Option<String>,
}

impl Keys {
    fn given(self) -> Vec<(Key, String)> {
        let joined = |items: Vec<String>, separator| (!items.is_empty()).then(|| items.join(separator));
        let keys = [
            (Key::Name, self.name),
            (Key::Kind, self.kind),
            (Key::Cost, self.cost),
            (Key::Element, self.element),
            (Key::Race, self.race),
            (Key::Attack, self.attack),
            (Key::Hp, self.hp),
            (Key::Defense, self.defense),
            (Key::Effects, joined(self.effects, "; ")),
            (Key::Rules, joined(self.rules, ", ")),
            (Key::Tags, joined(self.tags, "; ")),
            (Key::Flags, joined(self.flags, "; ")),
            (Key::Numbers, joined(self.numbers, "; ")),
            (Key::Options, joined(self.options, ", ")),
            (Key::Abilities, joined(self.abilities, ", ")),
            (Key::Trap, self.trap),
            (Key::Script, self.script),
            (Key::Code, self.code),
            (Key::Amount, self.amount),
            (Key::On, self.on),
            (Key::Target, self.target),
            (Key::Position, self.position),
            (Key::Price, self.price),
            (Key::Rarity, self.rarity),
            (Key::Collectible, self.collectible),
            (Key::Description, self.description),
            (Key::Image, self.image),
        ];
        keys.into_iter().filter_map(|(key, text)| Some((key, text?))).inserted()
    }
}

#[derive(Serialize)]
struct Added {
    set: String,
    file: String,
    dry_run: bool,
    #[serde(flatten)]
    card: NewCard,
}

impl Args {
    pub fn run(self, context: &Context) -> Outcome {
        context.output.refuse_csv("card new")?;
        context.refuse_patch("card new")?;
        let folder = context.folder_on_disk()?;
        let set = context.set_id(&folder)?;
        let mut revision = Revision::open(&folder, &set)?;
        let like = self.like.map(|card| revision.catalog.find_card(&card)).transpose();
        let like = like.map_err(|error| Failure::refused(format!("--like: {error}")))?;
        let card = NewCard::add(&mut revision, &self.title, &self.keys.given(), like, self.into.as_deref())?;
        let added = Added { set, file: revision.changed_files().concat(), dry_run: self.dry_run, card };
        if self.dry_run {
            return context.output.result(&added, || added.for_people());
        }
        revision.save()?;
        context.output.confirm(&added, || added.for_people())
    }
}

impl Added {
    fn for_people(&self) -> String {
        let verb = if self.dry_run { "Would add" } else { "Added" };
        let mut text = format!("{verb} `{}` to {}:\n\n{}", self.card.id, self.file, self.card.toml);
        if !self.card.placeholders.is_empty() {
            let keys: Vec<String> = self.card.placeholders.iter().map(Key::to_string).collect();
            text += &format!("\nNot given, so filled with a placeholder: {}.", keys.join(", "));
        }
        text
    }
}
