//! `[player.both]`, `[player.first]` and `[player.second]`.

use super::Reader;
use super::choices::OwnerOf;
use super::fields::Fields;
use crate::catalog::{Card, Kind, Owner, Step, limits};
use crate::content::Section;
use crate::content::format::PLAYERS;
use crate::text::hint;

impl Reader<'_> {
    pub fn players(&mut self) -> [Card; 2] {
        let table = self.draft.table(Section::Player);
        for (id, entry) in table.iter().filter(|(id, _)| !PLAYERS.contains(&id.as_str())) {
            let help = match id.as_str() {
                _ if Section::Player.keys().iter().any(|key| key.name == entry.key) => {
                    "write `[player.both]`, `[player.first]` or `[player.second]` above this key".to_owned()
                }
                "a" | "1" => hint("first", PLAYERS),
                "b" | "2" => hint("second", PLAYERS),
                id => hint(id, PLAYERS),
            };
            self.error(&entry.place, format!("there is no player `{}`", entry.key), help);
        }
        let [both, first, second] = PLAYERS
            .map(|id| table.get(id).map(|entry| self.definition(Section::Player, entry, None)).unwrap_or_default());
        [("a", first), ("b", second)].map(|(name, own)| self.player(name, [&both, &own]))
    }

    /// A player's own numbers and effects go over those of both, so a shared rule can have a number for each.
    fn player(&mut self, name: &str, tables: [&Fields; 2]) -> Card {
        let mut player = Card::blank(Kind::Monster, name);
        for fields in tables {
            let (effects, flags) = (self.optional(fields, "effects", Self::effects), self.flags(fields));
            overlay(&mut player.effects, effects.unwrap_or_default(), |old, new| old.id == new.id);
            overlay(&mut player.flags, flags, |old, new| old == new);
            overlay(&mut player.numbers.0, self.numbers(fields).0, |old, new| old.0 == new.0);
        }
        let owner: OwnerOf = |card| Some(Owner::Player(card));
        let abilities = self.choices(&tables, &mut player, owner, Step::Use);
        let [shared, own] = tables.map(|fields| self.rule_list(fields, owner(&player), None));
        player.rules = [shared, own, abilities].concat();
        let sizes = [
            ("effects", player.effects.len(), limits::EFFECTS_ON_A_CARD),
            ("numbers", player.numbers.0.len(), limits::NUMBERS),
        ];
        for (slot, count, most) in sizes {
            if let Some(field) = tables[1].get(slot).filter(|_| count > most) {
                let message = format!("with those of `both`, this player has {count} {slot}, and the limit is {most}");
                self.error(field.key_place, message, "remove some");
            }
        }
        if let Some(field) = tables.iter().rev().find_map(|fields| fields.get("rules").or(fields.get("abilities"))) {
            self.check_rule_count(&player, field.key_place);
        }
        player
    }
}

fn overlay<T>(all: &mut Vec<T>, more: Vec<T>, is_same: impl Fn(&T, &T) -> bool) {
    for new in more {
        match all.iter_mut().find(|old| is_same(old, &new)) {
            Some(old) => *old = new,
            None => all.push(new),
        }
    }
}
