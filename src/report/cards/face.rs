//! What stands on a card, in a terminal or on paper.

use super::color::Color;
use super::english::capitalised;
use super::grants::grants;
use super::rules_text::{Passage, card_passages, effect_label, effect_text_on, race_text, short_aim, shown_effects};
use crate::catalog::{Body, CardEffect, CardId, Catalog, ElementId, Kind, Owner};

pub struct Face {
    pub id: String,
    pub name: String,
    pub kind: Kind,
    pub cost: Option<i32>,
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
    pub rarity: Option<String>,
}

impl Face {
    pub fn of(catalog: &Catalog, id: CardId) -> Face {
        let card = &catalog.cards[id];
        let race = card.race.map(|race| capitalised(&catalog.races[race].name));
        let of_race = card.race.map(|id| (race.clone(), race_text(catalog, id))).filter(|(_, text)| !text.is_empty());
        let of_effects = shown_effects(catalog, card).map(|effect| {
            let text = effect_text_on(catalog, effect.id, Some(catalog.amount_of(effect)), Body::Fighter);
            (Some(capitalised(&effect_label(catalog, effect))), text)
        });
        let labelled = of_race.into_iter().chain(of_effects);
        let mut passages: Vec<_> = labelled.map(|(label, text)| Passage { label, text, is_flavor: false }).collect();
        passages.extend(card_passages(catalog, card));
        passages.extend(granted(catalog, id));

        let element = card.element.map(|element| format!("{} ", catalog.elements[element].name));
        let tags = card.tags.iter().map(|&tag| catalog.tags.spelling(tag)).collect::<Vec<_>>().join(", ");
        let subtypes = [race.clone(), short_aim(catalog, card), Some(tags).filter(|tags| !tags.is_empty())];
        let subtype: String = subtypes.iter().flatten().map(|subtype| format!(" · {subtype}")).collect();
        Face {
            id: catalog.cards.spelling(id).to_owned(),
            name: card.name.clone(),
            kind: card.kind,
            cost: catalog.mode().has_mana().then_some(card.cost),
            color: Color::of_card(catalog, card),
            type_line: capitalised(&format!("{}{}{subtype}", element.unwrap_or_default(), card.kind)),
            race,
            chart: card.element.map(|element| chart(catalog, element)).unwrap_or_default(),
            passages,
            numbers: match (catalog.mode().has_lines(), card.kind) {
                (false, _) => vec![("attack", card.attack)],
                (_, Kind::Monster) if card.defense == 0 && catalog.mode().has_mana() => {
                    vec![("attack", card.attack), ("hp", card.hp)]
                }
                (_, Kind::Monster) => vec![("attack", card.attack), ("defense", card.defense), ("hp", card.hp)],
                (_, Kind::Magic) => Vec::new(),
            },
            price: card.price,
            rarity: card.rarity.as_deref().map(capitalised),
        }
    }
}

/// What the effects do that the card hands out and does not have itself.
fn granted(catalog: &Catalog, id: CardId) -> Vec<Passage> {
    let card = &catalog.cards[id];
    let mut told: Vec<_> = card.effects.iter().map(|effect| effect.id).collect();
    let mut passages = Vec::new();
    for grant in grants(catalog, Owner::Card(id, card)) {
        let text = effect_text_on(catalog, grant.effect, grant.amount, grant.bearer);
        if !told.contains(&grant.effect) && !text.is_empty() {
            told.push(grant.effect);
            let label = effect_label(catalog, CardEffect { id: grant.effect, amount: grant.amount.or(Some(0)) });
            // In brackets, so that it is not taken for one of the card's own.
            let text = format!("({}: {text})", capitalised(&label));
            passages.push(Passage { label: None, text, is_flavor: false });
        }
    }
    passages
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
