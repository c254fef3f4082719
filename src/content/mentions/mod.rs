//! Every place in which a set names one card. The format says where ids stand, so a new key needs nothing here.

mod script;

use std::collections::HashSet;
use std::ops::Range;

use super::draft::script_path;
use super::format::{Key, Part, Shape};
use super::tree::{Entry, Node};
use super::{Draft, Place, ScriptOrigin, Section};
use crate::battle::Slot;
use crate::catalog::{Argument, CardId, Catalog, Keyword, Topic, Verb};
use crate::text::fold;
use script::Use;

/// No card in a move has more words.
const MOST_WORDS: usize = 32;

#[derive(Clone, Debug)]
pub struct Mention {
    /// Inside the quotes, unless it is a key.
    pub place: Place,
    pub form: Form,
    /// The table that it is in, or that runs its script.
    pub section: Section,
    pub owner: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Id,
    /// A name that is not also the id.
    Name,
    /// The key of the card's table in a patch.
    Key,
    /// A script's text that is the id, where nothing shows that it means a card.
    Unsure,
}

impl Draft {
    /// `catalog` is the draft's. The key that defines the card is no mention.
    pub fn mentions(&self, catalog: &Catalog, card: CardId) -> Vec<Mention> {
        let words = catalog.cards.iter().flat_map(|(id, card)| [catalog.cards.spelling(id), &card.name].map(fold));
        let (id, name) = (catalog.cards.spelling(card), catalog.cards[card].name.as_str());
        let mut finder = Finder {
            draft: self,
            id: fold(id),
            name: Some(name).filter(|name| catalog.find_card(name).ok() == Some(card)),
            is_nameless: self.node_of(Section::Card, id).is_some_and(|node| node.get("name").is_none()),
            cards: words.collect(),
            within: (Section::Set, ""),
            found: Vec::new(),
        };
        for &section in Section::ALL {
            for entry in self.table(section).values() {
                finder.within = (section, &entry.key);
                finder.definition(section, entry);
            }
        }
        finder.found
    }

    /// Where a test's patch changes or adds the card with this id.
    pub fn patch_of_card(&self, id: &str) -> Option<&Place> {
        let patches = self.table(Section::Test).values().filter_map(|test| test.node.get("patch")?.get("card"));
        patches.flat_map(Node::entries).find(|card| fold(&card.key) == fold(id)).map(|card| &card.place)
    }
}

struct Finder<'a> {
    draft: &'a Draft,
    /// Folded.
    id: String,
    /// Unless it would mean another card.
    name: Option<&'a str>,
    /// Then its name follows its id.
    is_nameless: bool,
    /// Every id and name, folded.
    cards: HashSet<String>,
    within: (Section, &'a str),
    found: Vec<Mention>,
}

impl Finder<'_> {
    fn definition(&mut self, section: Section, entry: &Entry) {
        if section.has_ids() {
            self.value(&entry.node, Shape::Table(section.keys()))
        } else {
            self.entry(entry, section.keys())
        }
    }

    fn entry(&mut self, Entry { key, node, .. }: &Entry, keys: &[Key]) {
        let Some(key) = keys.iter().find(|known| known.name == key) else { return };
        match (key.name, node.text()) {
            ("code", Some(code)) => self.script(code, ScriptOrigin::Inline(node.place.clone())),
            ("script" | "library", Some(path)) => {
                if let Some(Ok(file)) = script_path(path).map(|path| self.draft.script_file(&path)) {
                    self.script(file.text(), ScriptOrigin::File(file.place(0..0)));
                }
            }
            ("moves" | "legal", _) => node.items().iter().for_each(|item| self.one_move(item)),
            _ => self.value(node, key.shape),
        }
    }

    fn value(&mut self, node: &Node, shape: Shape) {
        match shape {
            Shape::Id(Section::Card) => {
                if let Some((text, form)) = node.text().and_then(|text| Some((text, self.form_of(text)?))) {
                    self.add(inside(node, 0..text.len()), form);
                }
            }
            Shape::OneOrMore(item) if node.items().is_empty() => self.value(node, *item),
            Shape::List(item, _) | Shape::OneOrMore(item) => {
                node.items().iter().for_each(|node| self.value(node, *item))
            }
            Shape::Table(keys) => node.entries().iter().for_each(|entry| self.entry(entry, keys)),
            Shape::OrTable(plain, keys) => self.value(node, if node.is_table() { Shape::Table(keys) } else { *plain }),
            Shape::Part(part) => self.value(node, Shape::Table(part.keys())),
            Shape::Targets => self.value(node, Shape::OneOrMore(&Shape::Part(Part::Target))),
            Shape::Quantity => self.value(node, Shape::Part(Part::Formula)),
            // A quantity alone is one to equal.
            Shape::Comparison(_) => {
                [Part::Comparison, Part::Formula].into_iter().for_each(|part| self.value(node, Shape::Part(part)))
            }
            Shape::Map(item) => node.entries().iter().for_each(|entry| self.value(&entry.node, *item)),
            Shape::Patch => node.entries().iter().for_each(|top| self.patch(top)),
            Shape::Text | Shape::Switch | Shape::True | Shape::Whole(..) | Shape::Factor | Shape::Tag => {}
            Shape::Seed | Shape::Scalar | Shape::Word(_) | Shape::Id(_) | Shape::CardEffect => {}
        }
    }

    fn patch(&mut self, top: &Entry) {
        let Some(section) = Section::named(&top.key) else { return };
        for entry in top.node.entries() {
            if section == Section::Card && self.form_of(&entry.key).is_some() {
                self.add(entry.place.clone(), Form::Key);
            }
            self.definition(section, entry);
        }
    }

    /// After the verb, the longest run of words that is a card counts, so `moss troll` does not name a `troll`.
    fn one_move(&mut self, node: &Node) {
        let text = node.text().unwrap_or_default();
        let start_of = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let words: Vec<&str> = text.split_whitespace().skip(1).take(MOST_WORDS).collect();
        let mut rest = &words[..];
        while let [first, ..] = rest {
            let run = |count: usize| start_of(first)..start_of(rest[count - 1]) + rest[count - 1].len();
            let count = (1..=rest.len()).rfind(|&count| self.cards.contains(&fold(&text[run(count)]))).unwrap_or(1);
            if let Some(form) = self.form_of(&text[run(count)]).filter(|_| Slot::parse(&text[run(count)]).is_none()) {
                self.add(inside(node, run(count)), form);
            }
            rest = &rest[count..];
        }
    }

    fn script(&mut self, source: &str, origin: ScriptOrigin) {
        for (span, used) in script::texts(source) {
            let (text, is_id) = (&source[span.clone()], fold(&source[span.clone()]) == self.id);
            let form = match used {
                Use::Compared("id") => self.form_of(text),
                Use::Passed(function) if takes_a_card(function) => self.form_of(text),
                Use::Compared("name") if self.is_nameless => is_id.then_some(Form::Id),
                Use::Compared("name") => (self.name == Some(text)).then_some(Form::Name),
                Use::Compared(_) | Use::Passed(_) => None,
                Use::Other => is_id.then_some(Form::Unsure),
            };
            if let Some(form) = form {
                self.add(origin.place(span), form);
            }
        }
    }

    fn form_of(&self, text: &str) -> Option<Form> {
        let text = fold(text);
        if text == self.id { Some(Form::Id) } else { self.name.filter(|name| fold(name) == text).map(|_| Form::Name) }
    }

    fn add(&mut self, place: Place, form: Form) {
        self.found.push(Mention { place, form, section: self.within.0, owner: self.within.1.to_owned() });
    }
}

fn takes_a_card(function: &str) -> bool {
    Verb::parse(function).is_some_and(|verb| verb.argument() == Argument::Named(Topic::Card))
}

/// Where some bytes of a string's value are written.
fn inside(node: &Node, span: Range<usize>) -> Place {
    ScriptOrigin::Inline(node.place.clone()).place(span)
}
