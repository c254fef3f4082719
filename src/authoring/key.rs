//! The keys of a card, which are also the columns of its spreadsheet.

use crate::catalog::{Keyword, ModeKind, keywords};

keywords! {
    /// In the order of the columns.
    Key {
        Id = "id",
        Name = "name",
        Kind = "kind",
        Element = "element",
        Race = "race",
        Attack = "attack" | "damage",
        Hp = "hp",
        Defense = "defense",
        Effects = "effects",
        Amount = "amount",
        Target = "target",
        Position = "position",
        On = "on",
        Script = "script",
        Price = "price",
        Collectible = "collectible",
        Description = "description",
        Image = "image",
        Rules = "rules",
        Code = "code",
    }
}

impl Key {
    pub fn of_mode(mode: ModeKind) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |key| match key {
            Key::Hp | Key::Defense | Key::Target | Key::Position => mode == ModeKind::Field,
            Key::On => mode == ModeKind::Clash,
            _ => true,
        })
    }

    pub fn holds_a_number(self) -> bool {
        matches!(self, Key::Attack | Key::Hp | Key::Defense | Key::Amount | Key::Position | Key::Price)
    }

    /// Its word, then its synonyms.
    pub(super) fn spellings(self) -> Vec<&'static str> {
        let synonyms = Key::SYNONYMS.iter().filter(|(_, key)| *key == self).map(|(word, _)| *word);
        std::iter::once(self.word()).chain(synonyms).collect()
    }
}
