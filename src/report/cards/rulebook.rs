//! A set's numbers, element chart, races and effects.

use serde::Serialize;

use super::english::English;
use super::rules_text::{effect_text, race_text};
use crate::catalog::{Catalog, DeckShape, Effect, ElementId, ElementsRule, Flag, ModeKind};
use crate::report::{Cell, Table};
use crate::text::counted;

/// More elements than this make a chart too wide to read, so they are listed.
const CHARTED_ELEMENTS: usize = 10;

#[derive(Debug, Serialize)]
pub struct Rulebook {
    set: String,
    name: String,
    description: String,
    mode: ModeKind,
    rules: Numbers,
    economy: Economy,
    elements: Vec<Element>,
    races: Vec<Ability>,
    effects: Vec<Ability>,
}

/// The keys of `[rules]` in the set's mode.
#[derive(Debug, Serialize)]
struct Numbers {
    #[serde(flatten)]
    shape: Shape,
    hand: usize,
    max_rounds: u32,
    strong: f64,
    weak: f64,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Shape {
    Clash { deck: usize, elements: ElementsRule },
    Field { monsters: usize, magic: usize },
}

#[derive(Debug, Serialize)]
struct Economy {
    start_credits: u32,
    start_elo: i32,
    pack_price: u32,
    pack_size: u32,
    win_credits: u32,
    win_elo: i32,
    loss_elo: i32,
    starter: Option<String>,
}

#[derive(Debug, Serialize)]
struct Element {
    id: String,
    name: String,
    color: Option<String>,
    strong: Vec<String>,
    weak: Vec<String>,
}

/// A race or an effect.
#[derive(Debug, Serialize)]
struct Ability {
    id: String,
    name: String,
    /// An effect's default amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    amount: Option<i32>,
    flags: Vec<Flag>,
    /// Its description, or else `rules`.
    text: String,
    /// Its flags and rules in English.
    rules: Vec<String>,
}

impl Rulebook {
    pub fn of(catalog: &Catalog) -> Rulebook {
        let (rules, economy) = (catalog.rules, catalog.economy);
        let spelled = |ids: &[ElementId]| ids.iter().map(|&id| catalog.elements.spelling(id).to_owned()).collect();
        let elements = catalog.elements.iter().map(|(id, element)| Element {
            id: catalog.elements.spelling(id).to_owned(),
            name: element.name.clone(),
            color: element.color.clone(),
            strong: spelled(&element.strong),
            weak: spelled(&element.weak),
        });
        let races = catalog.races.iter().map(|(id, race)| Ability {
            id: catalog.races.spelling(id).to_owned(),
            name: race.name.clone(),
            amount: None,
            flags: race.flags.clone(),
            text: race_text(catalog, id),
            rules: English { catalog, amount: None }.sentences(&race.flags, &race.rules),
        });
        let default_of = |effect: &Effect| Some(effect.amount).filter(|&amount| amount != 0);
        let effects = catalog.effects.iter().map(|(id, effect)| Ability {
            id: catalog.effects.spelling(id).to_owned(),
            name: effect.name.clone(),
            amount: Some(effect.amount),
            flags: effect.flags.clone(),
            text: effect_text(catalog, id, default_of(effect)),
            rules: English { catalog, amount: default_of(effect) }.sentences(&effect.flags, &effect.rules),
        });
        Rulebook {
            set: catalog.id.clone(),
            name: catalog.name.clone(),
            description: catalog.description.clone(),
            mode: catalog.mode(),
            rules: Numbers {
                shape: match rules.shape {
                    DeckShape::Clash { cards } => Shape::Clash { deck: cards, elements: rules.elements },
                    DeckShape::Field { monsters, magic } => Shape::Field { monsters, magic },
                },
                hand: rules.hand,
                max_rounds: rules.max_rounds,
                strong: rules.strong.to_f64(),
                weak: rules.weak.to_f64(),
            },
            economy: Economy {
                start_credits: economy.start_credits,
                start_elo: economy.start_elo,
                pack_price: economy.pack_price,
                pack_size: economy.pack_size,
                win_credits: economy.win_credits,
                win_elo: economy.win_elo,
                loss_elo: economy.loss_elo,
                starter: economy.starter.map(|deck| catalog.decks.spelling(deck).to_owned()),
            },
            elements: elements.collect(),
            races: races.collect(),
            effects: effects.collect(),
        }
    }

    /// With `exact`, races and effects are told by their rules and not by their descriptions.
    pub fn for_people(&self, exact: bool) -> String {
        let title = format!("{} (set {}, {} mode)\n{}", self.name, self.set, self.mode, self.description);
        let sections = [
            textwrap::fill(title.trim_end(), 100),
            textwrap::fill(&self.battle(), 100),
            self.chart(),
            abilities("race", &self.races, exact),
            abilities("effect", &self.effects, exact),
            textwrap::fill(&self.league(), 100),
        ];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    fn battle(&self) -> String {
        let Numbers { hand, max_rounds, .. } = self.rules;
        let count = |number: usize, noun| counted(number as u64, noun);
        match self.rules.shape {
            Shape::Clash { deck, .. } => format!(
                "A deck has {}. Each round both players draw {hand} and play one in secret. The card that deals more \
                 damage wins, and its player takes both. Whoever runs out of cards loses; after {} it is a draw.",
                count(deck, "card"),
                counted(max_rounds.into(), "round"),
            ),
            Shape::Field { monsters, magic } => format!(
                "A deck has {} and {}, {hand} of them in hand. A turn is one move: summon, attack or cast. An attack \
                 takes hp, less the defender's defense. Whoever has no monster left loses; after {} it is a draw.",
                count(monsters, "monster"),
                count(magic, "magic card"),
                counted(max_rounds.into(), "move"),
            ),
        }
    }

    fn chart(&self) -> String {
        let [strong, weak] = [self.rules.strong, self.rules.weak].map(|factor| format!("× {factor}"));
        let mut table;
        if self.elements.len() <= CHARTED_ELEMENTS {
            table = Table::new(["against →"].into_iter().chain(self.elements.iter().map(|other| other.id.as_str())));
            for element in &self.elements {
                let factors = self.elements.iter().map(|other| match &other.id {
                    other if element.strong.contains(other) => Cell::number(&strong),
                    other if element.weak.contains(other) => Cell::number(&weak),
                    _ => Cell::number("·"),
                });
                table.push([Cell::from(&element.id)].into_iter().chain(factors));
            }
        } else {
            table = Table::new(["element".to_owned(), format!("{strong} against"), format!("{weak} against")]);
            for element in &self.elements {
                table.push([element.id.clone(), element.strong.join(", "), element.weak.join(", ")].map(Cell::from));
            }
        }
        let with_magic = matches!(self.rules.shape, Shape::Clash { elements: ElementsRule::WithMagic, .. });
        table.for_people() + if with_magic { "\nElements do not count between two monsters." } else { "" }
    }

    fn league(&self) -> String {
        let Economy { start_credits, start_elo, pack_price, pack_size, win_credits, win_elo, loss_elo, .. } =
            self.economy;
        let credits = |number: u32| counted(number.into(), "credit");
        format!(
            "New players get {}{} and Elo {start_elo}. A pack of {} costs {}. A rated win gives {} and \
             {win_elo:+} Elo, a loss {loss_elo:+} Elo.",
            self.economy.starter.as_ref().map(|deck| format!("the deck {deck}, ")).unwrap_or_default(),
            credits(start_credits),
            counted(pack_size.into(), "card"),
            credits(pack_price),
            credits(win_credits),
        )
    }
}

fn abilities(noun: &str, abilities: &[Ability], exact: bool) -> String {
    let mut table = Table::new([noun, "what it does"]);
    for ability in abilities {
        let amount = ability.amount.filter(|&amount| amount != 0).map(|amount| format!(" ({amount})"));
        let text = if exact { ability.rules.join("\n") } else { ability.text.clone() };
        table
            .push([format!("{}{}", ability.id, amount.unwrap_or_default()), textwrap::fill(&text, 74)].map(Cell::from));
    }
    if abilities.is_empty() { String::new() } else { table.for_people() }
}
