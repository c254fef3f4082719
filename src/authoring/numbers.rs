//! Sets single numbers in a set's files.

use std::collections::BTreeMap;

use super::revision::Edit;
use super::{Key, Refusal, Revision, Value};
use crate::catalog::{CardId, EffectId};
use crate::order::Inserted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Number {
    /// `cost`, `attack`, `hp`, `defense`, `amount` or `price`.
    OfCard(CardId, Key),
    /// The amount of an effect that the card has.
    EffectOnCard(CardId, EffectId),
    /// One of a card's or a player's `numbers`, by its index.
    Named(CardId, usize),
}

/// Saves the numbers, if the set passes `check` with them, and returns the files that changed.
/// The ids are those of `revision.catalog`.
pub fn write_numbers(mut revision: Revision, numbers: &[(Number, i32)]) -> Result<Vec<String>, Refusal> {
    let catalog = &revision.catalog;
    let mut cards: BTreeMap<CardId, BTreeMap<Key, Option<Value>>> = BTreeMap::new();
    let mut of_players = Vec::new();
    for &(number, value) in numbers {
        match number {
            Number::Named(id, index) if let Some(player) = catalog.player_of(id) => {
                of_players.push((
                    ["first", "second"][player],
                    catalog.players[player].numbers.0[index].0.clone(),
                    value,
                ));
            }
            Number::OfCard(card, key) => {
                drop(cards.entry(card).or_default().insert(key, Some(Value::Number(value.into()))))
            }
            Number::Named(card, index) => {
                let values = cards.entry(card).or_default();
                let all = values.entry(Key::Numbers).or_insert_with(|| Value::of(catalog, card, Key::Numbers));
                if let Some(Value::Numbers(all)) = all {
                    all.insert(catalog.cards[card].numbers.0[index].0.clone(), value.into());
                }
            }
            Number::EffectOnCard(card, effect) => {
                let values = cards.entry(card).or_default();
                let list = values.entry(Key::Effects).or_insert_with(|| Value::of(catalog, card, Key::Effects));
                match (list, catalog.cards[card].effects.iter().position(|had| had.id == effect)) {
                    (Some(Value::Effects(list)), Some(at)) => list[at].1 = Some(value.into()),
                    _ => {
                        let (card, effect) = (catalog.cards.spelling(card), catalog.effects.spelling(effect));
                        return Err(Refusal::new(format!("`{card}` does not have the effect `{effect}`")));
                    }
                }
            }
        }
    }
    let edit = |(card, values): (_, BTreeMap<_, _>)| Edit {
        id: catalog.cards.spelling(card).to_owned(),
        values: values.into_iter().inserted(),
        meta: Vec::new(),
    };
    let edits: Vec<Edit> = cards.into_iter().map(edit).collect();
    revision.change_cards(&edits)?;
    for (player, name, value) in of_players {
        revision.change_player(player, &name, value)?;
    }
    revision.check().map_err(Refusal::new)?;
    let files = revision.changed_files();
    revision.save().map(|()| files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Folder;

    const SET: &str = "set.mode = 'clash'
element.fire = {}
effect.hush = {}
[[effect.buff.rules]]
on = 'after'
carry = 'amount'

[card.imp] # small
kind = 'monster'
element = 'fire'
damage = 5 # weak
effects = [
  \"hush\", # first
  \"buff\", # second
]
";

    #[test]
    fn only_the_numbers_change_and_only_if_the_set_stays_valid() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("cards/tiny/set.toml");
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(&file, SET).unwrap();
        let write = |numbers: &[(Number, i32)]| {
            write_numbers(Revision::open(&Folder::on_disk(root.path()).unwrap(), "tiny").unwrap(), numbers)
        };
        let (imp, buff) = (CardId(0), EffectId(0));

        assert!(write(&[(Number::OfCard(imp, Key::Attack), -1)]).is_err());
        assert_eq!(std::fs::read_to_string(&file).unwrap(), SET);

        let numbers = [(Number::OfCard(imp, Key::Attack), 7), (Number::EffectOnCard(imp, buff), 12)];
        assert_eq!(write(&numbers).unwrap(), ["cards/tiny/set.toml"]);
        let expected = SET.replace("= 5", "= 7").replace("\"buff\"", "{ buff = 12 }");
        assert_eq!(std::fs::read_to_string(&file).unwrap(), expected);
    }
}
