//! What stands on a card, in a terminal or on paper.

use super::color::Color;
use super::rules_text::{aim, card_text, effect_label, effect_text, race_text};
use crate::catalog::{CardId, Catalog, ElementId, Kind, MagicAction, ModeKind, TargetSide};

pub struct Face {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub color: Color,
    /// "Fire monster · Dragon", "Magic · on any ally".
    pub type_line: String,
    pub race: Option<String>,
    /// "× 2 against grass", "× 0.5 against water".
    pub chart: Vec<String>,
    pub passages: Vec<Passage>,
    /// Attack, defense and hp, as far as it has them.
    pub numbers: Vec<(&'static str, i32)>,
    pub price: Option<u32>,
}

pub struct Passage {
    /// The race or effect that it tells of.
    pub label: Option<String>,
    pub text: String,
    /// A description on a card with no rules of its own.
    pub is_flavor: bool,
}

impl Face {
    pub fn of(catalog: &Catalog, id: CardId) -> Face {
        let card = &catalog.cards[id];
        let race = card.race.map(|race| capitalised(&catalog.races[race].name));
        let of_race = card.race.map(|id| (race.clone(), race_text(catalog, id))).filter(|(_, text)| !text.is_empty());
        let of_effects = card.effects.iter().map(|&effect| {
            let text = effect_text(catalog, effect.id, catalog.amount_of(effect));
            (Some(capitalised(&effect_label(catalog, effect))), text)
        });
        let labelled = of_race.into_iter().chain(of_effects);
        let mut passages: Vec<_> = labelled.map(|(label, text)| Passage { label, text, is_flavor: false }).collect();
        let text = card_text(catalog, card);
        if !text.is_empty() {
            passages.push(Passage { label: None, text, is_flavor: card.rules.is_empty() && card.action.is_none() });
        }

        let element = card.element.map(|element| format!("{} ", catalog.elements[element].name));
        let subtype = match card.action {
            Some(MagicAction::Field { target: TargetSide::None, .. }) => Some(aim(TargetSide::None, None)),
            Some(MagicAction::Field { target, position, .. }) => Some(format!("on {}", aim(target, position))),
            _ => race.clone(),
        };
        let subtype = subtype.map(|subtype| format!(" · {subtype}")).unwrap_or_default();
        Face {
            id: catalog.cards.spelling(id).to_owned(),
            name: card.name.clone(),
            kind: card.kind,
            color: Color::of_card(catalog, card),
            type_line: capitalised(&format!("{}{}{subtype}", element.unwrap_or_default(), card.kind)),
            race,
            chart: card.element.map(|element| chart(catalog, element)).unwrap_or_default(),
            passages,
            numbers: match (catalog.mode(), card.kind) {
                (ModeKind::Clash, _) => vec![("attack", card.attack)],
                (_, Kind::Monster) => vec![("attack", card.attack), ("defense", card.defense), ("hp", card.hp)],
                (_, Kind::Magic) => Vec::new(),
            },
            price: card.price,
        }
    }
}

impl Passage {
    /// The label as it stands before the text.
    pub fn lead(&self) -> String {
        let colon = if self.text.is_empty() { "" } else { ": " };
        self.label.as_ref().map(|label| format!("{label}{colon}")).unwrap_or_default()
    }
}

fn chart(catalog: &Catalog, id: ElementId) -> Vec<String> {
    let element = &catalog.elements[id];
    let sides = [(catalog.rules.strong, &element.strong), (catalog.rules.weak, &element.weak)];
    let told = sides.into_iter().filter(|(_, others)| !others.is_empty()).map(|(factor, others)| {
        let names: Vec<&str> = others.iter().map(|&other| catalog.elements[other].name.as_str()).collect();
        format!("× {factor} against {}", names.join(", "))
    });
    told.collect()
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
