//! A set's numbers, element chart, races, effects and players.

use serde::Serialize;

use super::english::English;
use super::grants::usual_bearer;
use super::reminders::reminders;
use super::rules_text::{card_passages, described_or, effect_label, effect_text, race_text, shown_effects};
use crate::catalog::{
    Body, Card, Catalog, DeckShape, Effect, ElementId, ElementsRule, Flag, ModeKind, Owner, Resources, Step, at_most,
};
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
    /// `both`, or else `first` and `second`, as far as they have rules.
    players: Vec<Ability>,
    /// The rules of the game that not every set has a use for.
    reminders: Vec<String>,
    /// Whether a player has a rule of their own for an empty deck: the first, and the second.
    #[serde(skip)]
    outlast_the_deck: [bool; 2],
}

/// The keys of `[rules]` in the set's mode.
#[derive(Debug, Serialize)]
struct Numbers {
    #[serde(flatten)]
    shape: Shape,
    copies: usize,
    hand: usize,
    max_rounds: u32,
    strong: f64,
    weak: f64,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Shape {
    Clash {
        deck: usize,
        elements: ElementsRule,
    },
    Field {
        monsters: usize,
        magic: usize,
    },
    Siege {
        deck: usize,
        #[serde(flatten)]
        resources: Resources,
    },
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
    /// Each with its weight, the commonest first.
    rarities: serde_json::Map<String, serde_json::Value>,
}

#[derive(Debug, Serialize)]
struct Element {
    id: String,
    name: String,
    color: Option<String>,
    strong: Vec<String>,
    weak: Vec<String>,
}

/// A race, an effect or a player.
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
        let (rules, economy) = (catalog.rules, &catalog.economy);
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
            rules: English::of(catalog, Owner::Race(id, race)).sentences(),
        });
        let default_of = |effect: &Effect| Some(effect.amount).filter(|&amount| amount != 0);
        let effects = catalog.effects.iter().filter(|(_, effect)| !effect.is_hidden).map(|(id, effect)| Ability {
            id: catalog.effects.spelling(id).to_owned(),
            name: effect.name.clone(),
            amount: Some(effect.amount),
            flags: effect.flags.clone(),
            text: effect_text(catalog, id, default_of(effect)),
            rules: English::of(catalog, Owner::Effect(id, effect))
                .with_amount(default_of(effect))
                .on(usual_bearer(catalog, id))
                .sentences(),
        });
        Rulebook {
            set: catalog.id.clone(),
            name: catalog.name.clone(),
            description: catalog.description.clone(),
            mode: catalog.mode(),
            rules: Numbers {
                shape: match rules.shape {
                    DeckShape::Mixed { cards } if rules.mode.has_mana() => {
                        Shape::Siege { deck: cards, resources: rules.resources }
                    }
                    DeckShape::Mixed { cards } => Shape::Clash { deck: cards, elements: rules.elements },
                    DeckShape::Split { monsters, magic } => Shape::Field { monsters, magic },
                },
                copies: rules.copies,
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
                rarities: economy.rarities.iter().map(|(rarity, weight)| (rarity.clone(), (*weight).into())).collect(),
                starter: economy.starter.map(|deck| catalog.decks.spelling(deck).to_owned()),
            },
            elements: elements.collect(),
            races: races.collect(),
            effects: effects.collect(),
            players: players(catalog),
            reminders: reminders(catalog),
            outlast_the_deck: catalog.players.each_ref().map(|player| {
                let of_effects = player.effects.iter().flat_map(|effect| &catalog.effects[effect.id].rules);
                player.rules.iter().chain(of_effects).any(|rule| rule.step == Step::EmptyDeck)
            }),
        }
    }

    /// With `exact`, races and effects are told by their rules and not by their descriptions.
    pub fn for_people(&self, exact: bool) -> String {
        let title = format!("{} (set {}, {} mode)\n{}", self.name, self.set, self.mode, self.description);
        let bullet = textwrap::Options::new(100).initial_indent("- ").subsequent_indent("  ");
        let sections = [
            textwrap::fill(title.trim_end(), 100),
            textwrap::fill(&self.battle(), 100),
            self.reminders.iter().map(|text| textwrap::fill(text, bullet.clone())).collect::<Vec<_>>().join("\n"),
            self.chart(),
            abilities("player", &self.players, exact),
            abilities("race", &self.races, exact),
            abilities("effect", &self.effects, exact),
            textwrap::fill(&(self.league() + self.rarities().as_str()), 100),
        ];
        sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
    }

    fn battle(&self) -> String {
        let Numbers { hand, max_rounds, .. } = self.rules;
        let count = |number: usize, noun| counted(number as u64, noun);
        match self.rules.shape {
            Shape::Clash { deck, .. } => format!(
                "A deck has {}. Each round both players draw {hand} and play one in secret. The card that deals more \
                 damage wins, and its player takes both. Whoever runs out of cards loses; after {} it is a draw.{}",
                count(deck, "card"),
                counted(max_rounds.into(), "round"),
                self.copies(),
            ),
            Shape::Field { monsters, magic } => format!(
                "A deck has {} and {}, {hand} of them in hand. A turn is one move: summon, attack or cast. An attack \
                 takes hp, less the defender's defense. Whoever has no monster left loses; after {} it is a draw.{}",
                count(monsters, "monster"),
                count(magic, "magic card"),
                counted(max_rounds.into(), "move"),
                self.copies(),
            ),
            Shape::Siege { deck, resources } => {
                [self.setup(deck, resources), turn(resources), fights(resources), self.ending()].join("\n\n")
            }
        }
    }

    fn setup(&self, deck: usize, Resources { second_hand, life, max_life, open_decks, .. }: Resources) -> String {
        let copies = format!(", and holds each {}", at_most(self.rules.copies));
        let healing = if max_life == life { String::new() } else { format!(", and can be healed up to {max_life}") };
        format!(
            "A deck has {}{copies}. Deck lists are {}. Each player has {life} hp{healing}. The first player starts with {} in \
             hand, and the second with {second_hand}.",
            counted(deck as u64, "card"),
            if open_decks { "open" } else { "secret" },
            counted(self.rules.hand as u64, "card"),
        )
    }

    fn ending(&self) -> String {
        let empty_deck = match self.outlast_the_deck {
            [true, true] => "",
            [false, false] => ", and so has one who has to draw from an empty deck",
            [false, true] => ", and so has the first player on having to draw from an empty deck",
            [true, false] => ", and so has the second player on having to draw from an empty deck",
        };
        let turns = counted(self.rules.max_rounds.into(), "turn");
        format!("A player at 0 hp has lost{empty_deck}. After {turns}, counting both players', it is a draw.")
    }

    fn copies(&self) -> String {
        match self.rules.copies {
            1 => String::new(),
            copies => format!(" A deck may hold up to {copies} copies of a card."),
        }
    }

    fn rarities(&self) -> String {
        let weights = Vec::from_iter(self.economy.rarities.iter().map(|(rarity, weight)| format!("{rarity} {weight}")));
        if weights.is_empty() {
            String::new()
        } else {
            format!(" In packs, a card's weight is: {}.", weights.join(", "))
        }
    }

    fn chart(&self) -> String {
        let [strong, weak] = [self.rules.strong, self.rules.weak].map(|factor| format!("× {factor}"));
        let mut table;
        if self.elements.is_empty() {
            return String::new();
        } else if self.elements.len() <= CHARTED_ELEMENTS {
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

fn turn(Resources { draws, max_hand, start_mana, mana_growth, max_mana, .. }: Resources) -> String {
    let first = start_mana.saturating_add(mana_growth).min(max_mana);
    let growth = match mana_growth {
        1.. if first < max_mana => {
            format!(" in your first turn, and to {mana_growth} more in each next one, up to {max_mana}")
        }
        _ => " in each turn".to_owned(),
    };
    let draw = match draws {
        0 => "You draw only when a rule says so".to_owned(),
        _ => format!("You then draw {}", counted(draws as u64, "card")),
    };
    format!(
        "Your mana is refilled to {first}{growth}. {draw}; a hand holds {max_hand}, and a card beyond that is discarded. \
         Summon monsters and cast magic for their cost, and attack, in any order. `end` ends the turn."
    )
}

fn fights(Resources { lanes, lane_size, .. }: Resources) -> String {
    let monsters = counted(lane_size as u64, "monster");
    let (room, reach, guard) = match lanes {
        1 => (format!("A side has room for {monsters}."), "", ""),
        _ => (
            format!("There are {lanes} lanes, each with room for {monsters} a side; `summon a3 2` picks lane 2."),
            " in its own lane",
            " in that lane",
        ),
    };
    format!(
        "{room} A monster can attack once a turn, but not in the turn in which it came. It attacks an enemy \
         monster{reach}, or the opponent; a guard{guard} must be attacked first. Two monsters that fight both deal \
         their attack, less the other's defense, and the damage stays."
    )
}

fn players(catalog: &Catalog) -> Vec<Ability> {
    let told = |player: &Card, exact: bool| {
        let effects = shown_effects(catalog, player).map(|had| {
            let (effect, amount) = (&catalog.effects[had.id], catalog.amount_of(had));
            let english =
                English::of(catalog, Owner::Effect(had.id, effect)).with_amount(Some(amount)).on(Body::Player);
            let text =
                described_or(if exact { String::new() } else { effect.describe(amount) }, || english.sentences());
            [effect_label(catalog, had), text].join(": ").trim_end_matches(": ").to_owned()
        });
        effects.chain(card_passages(catalog, player).iter().map(|passage| passage.whole())).collect::<Vec<_>>()
    };
    let player = |id: &str, player: &Card| Ability {
        id: id.to_owned(),
        name: id.to_owned(),
        amount: None,
        flags: player.flags.clone(),
        text: told(player, false).join("\n"),
        rules: told(player, true),
    };
    let [first, second] = [player("first", &catalog.players[0]), player("second", &catalog.players[1])];
    let are_alike = (&first.text, &first.rules) == (&second.text, &second.rules);
    let players = if are_alike { vec![player("both", &catalog.players[0])] } else { vec![first, second] };
    players.into_iter().filter(|player| !player.text.is_empty()).collect()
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
