//! Elements, races, effects and decks.

use super::Reader;
use super::fields::{Field, Fields, Form};
use crate::catalog::{Deck, DeckError, Effect, EffectId, Element, Flag, Id, Kind, Owner, Race, RaceId, Rules};
use crate::content::Section;
use crate::content::tree::Entry;

const COLORS: [(&str, &str); 14] = [
    ("black", "#000000"),
    ("blue", "#0000ff"),
    ("brown", "#a52a2a"),
    ("cyan", "#00ffff"),
    ("gold", "#ffd700"),
    ("gray", "#808080"),
    ("green", "#008000"),
    ("grey", "#808080"),
    ("orange", "#ffa500"),
    ("pink", "#ffc0cb"),
    ("purple", "#800080"),
    ("red", "#ff0000"),
    ("white", "#ffffff"),
    ("yellow", "#ffff00"),
];

impl<'a> Reader<'a> {
    pub fn definition(&mut self, section: Section, entry: &'a Entry, kind: Option<Kind>) -> Fields<'a> {
        let what = format!("{section} `{}`", entry.key);
        self.table(&entry.node, &Form { what: &what, place: &entry.place, keys: section.keys(), kind })
    }

    pub fn element(&mut self, entry: &'a Entry) -> Element {
        let fields = self.definition(Section::Element, entry, None);
        let [strong, weak] = ["strong", "weak"]
            .map(|slot| self.distinct(fields.get(slot)?, |reader, item| reader.id(&reader.index.elements, item)));
        Element {
            name: self.text_or(&fields, "name", &entry.key),
            color: self.optional(&fields, "color", Self::color),
            strong: strong.unwrap_or_default(),
            weak: weak.unwrap_or_default(),
        }
    }

    fn color(&mut self, field: Field) -> Option<String> {
        let text = self.text(field)?.trim().to_lowercase();
        match text.strip_prefix('#').filter(|digits| digits.chars().all(|c| c.is_ascii_hexdigit())) {
            Some(digits) if digits.len() == 6 => Some(text),
            Some(digits) if digits.len() == 3 => {
                Some(format!("#{}", String::from_iter(digits.chars().flat_map(|c| [c, c]))))
            }
            _ => COLORS.iter().find(|(name, _)| *name == text).map(|(_, color)| (*color).to_owned()).or_else(|| {
                let help = "write six hexadecimal digits, as in \"#d9480f\", or a plain name such as \"red\"";
                self.refuse(&field.node.place, format!("`{text}` is not a colour"), help)
            }),
        }
    }

    pub fn race(&mut self, entry: &'a Entry) -> Race {
        let fields = self.definition(Section::Race, entry, None);
        let race = Race {
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            rules: Vec::new(),
            flags: self.flags(&fields),
            numbers: self.numbers(&fields),
        };
        Race { rules: self.rule_list(&fields, Some(Owner::Race(RaceId::default(), &race)), None), ..race }
    }

    pub fn effect(&mut self, entry: &'a Entry) -> Effect {
        let fields = self.definition(Section::Effect, entry, None);
        let effect = Effect {
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            rules: Vec::new(),
            flags: self.flags(&fields),
            amount: self.optional(&fields, "amount", Self::whole).unwrap_or(0),
            numbers: self.numbers(&fields),
            is_hidden: self.optional(&fields, "hidden", Self::switch).unwrap_or(false),
        };
        if let Some(flags) = fields.get("flags").filter(|_| effect.is_hidden && !effect.flags.is_empty()) {
            let help = "remove `hidden`, or give the flag through an effect that players see";
            self.error(
                flags.key_place,
                "a hidden effect has no `flags`, since players have to know which moves they allow",
                help,
            );
        }
        Effect { rules: self.rule_list(&fields, Some(Owner::Effect(EffectId::default(), &effect)), None), ..effect }
    }

    pub fn flags(&mut self, fields: &Fields) -> Vec<Flag> {
        fields.get("flags").and_then(|field| self.distinct(field, Self::flag)).unwrap_or_default()
    }

    /// `rules` is `None` when they are wrong, so that no deck can be judged.
    pub fn deck(&mut self, entry: &'a Entry, rules: Option<Rules>) -> Deck {
        let fields = self.definition(Section::Deck, entry, None);
        let cards = fields.get("cards").and_then(|field| {
            let cards = self.list(field, Self::card_id)?;
            let with_kinds =
                cards.iter().map(|&id| Some((self.index.kinds[id.index()]?, self.index.cards.spelling(id))));
            if let Err(error) = rules?.check_deck(&with_kinds.collect::<Option<Vec<_>>>()?) {
                let (node, help) = match error {
                    DeckError::Repeated { position, .. } => {
                        (&field.node.items()[position], "put another card here, or raise `copies` in `[rules]`")
                    }
                    _ => (field.node, "add or remove cards, or change the size of decks in `[rules]`"),
                };
                self.error(&node.place, format!("deck `{}` is not legal: {error}", entry.key), help);
            }
            Some(cards)
        });
        Deck {
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            cards: cards.unwrap_or_default(),
        }
    }
}
