//! The keys of a card, which are also the columns of its spreadsheet.

use crate::catalog::{Keyword, Kind, ModeKind, keywords};
use crate::content::Section;
use crate::content::format::Scope;

keywords! {
    /// In the order of the columns.
    Key {
        Id = "id",
        Name = "name",
        Kind = "kind",
        Cost = "cost",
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
        Rarity = "rarity",
        Collectible = "collectible",
        Description = "description",
        Image = "image",
        Rules = "rules",
        Code = "code",
        Unfinished = "unfinished",
        Tags = "tags",
        Flags = "flags",
        Trap = "trap",
        Options = "options",
        Abilities = "abilities",
        Numbers = "numbers",
    }
}

impl Key {
    pub fn of_mode(mode: ModeKind) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(move |key| key.applies_to(mode, None))
    }

    /// Whether a card of that kind, or of any, can have it.
    pub(super) fn applies_to(self, mode: ModeKind, kind: Option<Kind>) -> bool {
        let declared = Section::Card.keys().iter().find(|key| key.name == self.word());
        declared.is_none_or(|key| key.scope.overlaps(Scope::of(mode, kind)))
    }

    pub(super) fn is_required(self, mode: ModeKind, kind: Kind) -> bool {
        Section::Card
            .keys()
            .iter()
            .any(|key| key.name == self.word() && key.required.covers(Scope::of(mode, Some(kind))))
    }

    pub(super) fn names_a_card(self) -> bool {
        matches!(self, Key::Id | Key::Name)
    }

    pub fn holds_a_number(self) -> bool {
        matches!(self, Key::Cost | Key::Attack | Key::Hp | Key::Defense | Key::Amount | Key::Position | Key::Price)
    }

    /// Its word, then its synonyms.
    pub(super) fn spellings(self) -> Vec<&'static str> {
        let synonyms = Key::SYNONYMS.iter().filter(|(_, key)| *key == self).map(|(word, _)| *word);
        std::iter::once(self.word()).chain(synonyms).collect()
    }
}
