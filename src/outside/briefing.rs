//! What an outside bot is told of the set and of chance. `docs/bots.md` lists the keys, and none may be taken away.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::battle::BySeat;
use crate::catalog::{Body, CardId, Catalog, Choice, DeckShape, Kind, Numbers, Target, TargetSide, Topic};
use crate::rng::Rng;
use crate::wording::rules_text::{card_text, effect_text, race_text};

const PROTOCOL: u32 = 1;

pub fn hello(catalog: &Catalog) -> Value {
    let elements = catalog.elements.iter().map(|(id, element)| {
        let [strong, weak] = [&element.strong, &element.weak]
            .map(|ids| Value::from_iter(ids.iter().map(|&id| catalog.elements.spelling(id))));
        (catalog.elements.spelling(id), json!({ "strong": strong, "weak": weak }))
    });
    let races = catalog.races.iter().map(|(id, race)| {
        let text = race_text(catalog, id);
        (catalog.races.spelling(id), json!({ "flags": race.flags, "numbers": numbers(&race.numbers), "text": text }))
    });
    let effects = catalog.effects.iter().filter(|(_, effect)| !effect.is_hidden).map(|(id, effect)| {
        let (numbers, text) = (numbers(&effect.numbers), effect_text(catalog, id, effect.amount));
        (catalog.effects.spelling(id), json!({ "flags": effect.flags, "numbers": numbers, "text": text }))
    });
    let players = BySeat::new(|seat| {
        let player = &catalog.players[seat as usize];
        let abilities = choices(catalog, &player.abilities);
        json!({ "flags": player.flags, "numbers": numbers(&player.numbers), "abilities": abilities })
    });
    let cards = catalog.cards.ids().map(|id| {
        let mut entry = card(catalog, id);
        entry["text"] = card_text(catalog, &catalog.cards[id]).into();
        (catalog.cards.spelling(id), entry)
    });
    json!({
        "type": "hello", "protocol": PROTOCOL, "set": catalog.id, "mode": catalog.mode(), "rules": rules(catalog),
        "elements": Value::from_iter(elements), "races": Value::from_iter(races), "effects": Value::from_iter(effects),
        "cards": Value::from_iter(cards), "players": players,
    })
}

/// All the chance that a bot gets for one move. Our generator can be run backwards from any of its words to
/// the battle's seed, so this is a one-way hash.
pub fn seed(rng: &mut Rng) -> u64 {
    let digest = Sha256::digest(rng.word().to_le_bytes());
    digest.iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte))
}

pub fn rules(catalog: &Catalog) -> Value {
    let rules = &catalog.rules;
    let mut numbers = json!({
        "hand": rules.hand, "max_rounds": rules.max_rounds, "strong": rules.strong.to_f64(), "weak": rules.weak.to_f64(),
    });
    match rules.shape {
        DeckShape::Mixed { cards } if rules.mode.has_mana() => {
            (numbers["deck"], numbers["copies"]) = (cards.into(), rules.copies.into());
            for (key, value) in json!(rules.resources).as_object().into_iter().flatten() {
                numbers[key] = value.clone();
            }
        }
        DeckShape::Mixed { cards } => (numbers["deck"], numbers["elements"]) = (cards.into(), json!(rules.elements)),
        DeckShape::Split { monsters, magic } => {
            (numbers["monsters"], numbers["magic"]) = (monsters.into(), magic.into())
        }
    }
    numbers
}

/// What is printed on a card, apart from its text.
pub fn card(catalog: &Catalog, id: CardId) -> Value {
    let card = &catalog.cards[id];
    let race = card.race.map(|race| catalog.races.spelling(race));
    let tags = Vec::from_iter(card.tags.iter().map(|&tag| Topic::Tag.spelling(catalog, tag.0.into())));
    let mut entry = json!({
        "name": card.name, "kind": card.kind, "race": race, "amount": card.amount, "tags": tags, "flags": card.flags,
        "numbers": numbers(&card.numbers), "targets": targets(catalog, &card.targets),
        "options": choices(catalog, &card.options), "abilities": choices(catalog, &card.abilities), "trap": card.is_trap,
    });
    if catalog.mode().has_mana() {
        entry["cost"] = card.cost.into();
    }
    if catalog.mode().has_lines() && card.kind == Kind::Monster {
        (entry["hp"], entry["defense"]) = (card.hp.into(), card.defense.into());
    }
    if catalog.mode().body_of(card.kind) == Body::Fighter {
        let shown = card.effects.iter().filter(|effect| !catalog.effects[effect.id].is_hidden);
        let amounts = shown.map(|&effect| (catalog.effects.spelling(effect.id), catalog.amount_of(effect)));
        entry["attack"] = card.attack.into();
        entry["element"] = json!(card.element.map(|element| catalog.elements.spelling(element)));
        (entry["effects"], entry["amounts"]) = (amounts.clone().map(|(id, _)| id).collect(), amounts.collect());
    }
    if catalog.mode().body_of(card.kind) == Body::Spell {
        let target = card.targets.first();
        entry["target"] = json!(target.map_or(TargetSide::None, |target| target.side));
        entry["position"] = json!(target.and_then(|target| target.position));
    }
    entry
}

fn numbers(numbers: &Numbers) -> Value {
    numbers.0.iter().map(|(name, number)| (name.as_str(), *number)).collect()
}

fn targets(catalog: &Catalog, targets: &[Target]) -> Value {
    let described = |target: &Target| {
        let mut entry = json!({ "side": target.side, "zone": target.zone, "position": target.position });
        if catalog.mode().has_mana() {
            entry["players"] = target.has_players.into();
        }
        entry
    };
    targets.iter().map(described).collect()
}

fn choices(catalog: &Catalog, choices: &[Choice]) -> Value {
    let described = |choice: &Choice| {
        let mut entry = json!({ "id": choice.id, "name": choice.name, "targets": targets(catalog, &choice.targets) });
        if catalog.mode().has_mana() {
            entry["cost"] = choice.cost.into();
        }
        entry
    };
    choices.iter().map(described).collect()
}
