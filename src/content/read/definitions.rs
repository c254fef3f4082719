//! Elements, races, effects and decks.

use super::Reader;
use super::fields::{Field, Fields, Form};
use crate::catalog::{Deck, DeckShape, Effect, Element, Flag, Id, Kind, Race};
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
        Race {
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            rules: self.rule_list(&fields, Section::Race),
            flags: self.flags(&fields),
        }
    }

    pub fn effect(&mut self, entry: &'a Entry) -> Effect {
        let fields = self.definition(Section::Effect, entry, None);
        Effect {
            name: self.text_or(&fields, "name", &entry.key),
            description: self.text_or(&fields, "description", ""),
            rules: self.rule_list(&fields, Section::Effect),
            flags: self.flags(&fields),
            amount: self.optional(&fields, "amount", Self::whole).unwrap_or(0),
        }
    }

    fn flags(&mut self, fields: &Fields) -> Vec<Flag> {
        let flag = |reader: &mut Self, item: Field| match reader.word::<Flag>(item)? {
            flag if flag.exists_in(reader.mode) => Some(flag),
            flag => reader.refuse(
                &item.node.place,
                format!("the flag `{flag}` only exists in field mode"),
                "the only flag of a clash set is `magic-immune`",
            ),
        };
        fields.get("flags").and_then(|field| self.distinct(field, flag)).unwrap_or_default()
    }

    /// `shape` is `None` when the set's rules are wrong, so that no deck can be judged.
    pub fn deck(&mut self, entry: &'a Entry, shape: Option<DeckShape>) -> Deck {
        let fields = self.definition(Section::Deck, entry, None);
        let cards = fields.get("cards").and_then(|field| {
            let cards = self.distinct(field, Self::card_id)?;
            let with_kinds =
                cards.iter().map(|&id| Some((self.index.kinds[id.index()]?, self.index.cards.spelling(id))));
            if let Err(error) = shape?.check(&with_kinds.collect::<Option<Vec<_>>>()?) {
                let help = "add or remove cards, or change the size of decks in `[rules]`";
                self.error(&field.node.place, format!("deck `{}` is not legal: {error}", entry.key), help);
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
