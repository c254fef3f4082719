//! Matching a table's keys against the format.

use super::{Reader, slips};
use crate::catalog::Kind;
use crate::content::format::{Key, LEFT_FOR_LATER, Scope, Shape};
use crate::content::tree::{Entry, Node, Value};
use crate::content::{Place, Problem};
use crate::text::{fold, nearest};

/// A value, with the key that it stands under and what that key takes.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub key_place: &'a Place,
    pub shape: Shape,
    pub node: &'a Node,
}

impl<'a> Field<'a> {
    pub fn of(entry: &'a Entry, shape: Shape) -> Field<'a> {
        Field { name: &entry.key, key_place: &entry.place, shape, node: &entry.node }
    }
}

/// The keys of one table that belong there.
#[derive(Default)]
pub struct Fields<'a> {
    found: Vec<(&'static Key, &'a Entry)>,
    /// Whether something was wrong with the keys, which may be why one seems to be missing.
    pub is_flawed: bool,
}

impl<'a> Fields<'a> {
    /// The key `slot`, or its alternative.
    pub fn get(&self, slot: &str) -> Option<Field<'a>> {
        self.found.iter().find(|(key, _)| key.slot() == slot).map(|(key, entry)| Field::of(entry, key.shape))
    }

    pub fn take(&mut self, slot: &str) -> Option<Field<'a>> {
        let field = self.get(slot);
        self.found.retain(|(key, _)| key.slot() != slot);
        field
    }

    pub fn iter(&self) -> impl Iterator<Item = Field<'a>> {
        self.found.iter().map(|(key, entry)| Field::of(entry, key.shape))
    }
}

/// A table to read: what messages call it, where they point, and which keys it takes.
pub struct Form<'a> {
    pub what: &'a str,
    pub place: &'a Place,
    pub keys: &'static [Key],
    pub kind: Option<Kind>,
}

impl Reader<'_> {
    pub fn table<'n>(&mut self, node: &'n Node, form: &Form) -> Fields<'n> {
        if node.is_table() {
            return self.fields(node.entries(), form);
        }
        let help = format!("write its keys in braces: `{{ {} = … }}`", form.keys[0].name);
        self.error(&node.place, format!("{} must be a table, not {}", form.what, node.sort()), help);
        Fields { found: Vec::new(), is_flawed: true }
    }

    /// The table under a key, which must say something.
    pub fn subtable<'n>(&mut self, field: Field<'n>, keys: &'static [Key]) -> Fields<'n> {
        let what = format!("`{}`", field.name);
        if field.node.is_table() && field.node.entries().is_empty() {
            self.error(field.key_place, format!("{what} is empty"), "fill it in, or remove it");
        }
        self.table(field.node, &Form { what: &what, place: field.key_place, keys, kind: None })
    }

    pub fn fields<'n>(&mut self, entries: impl IntoIterator<Item = &'n Entry>, form: &Form) -> Fields<'n> {
        let (scope, what) = (Scope::of(self.mode, form.kind), form.what);
        let allowed = form.keys.iter().filter(|key| key.scope.overlaps(scope));
        let mut fields = Fields::default();
        let mut excused = Vec::new();
        for entry in entries {
            let name = entry.key.as_str();
            let problem = match form.keys.iter().find(|key| key.name == name) {
                None => {
                    let names: Vec<&str> = allowed.clone().map(|key| key.name).collect();
                    let similar = slips::meant(&fold(name), &names).or_else(|| nearest(name, names.iter().copied()));
                    excused.extend(allowed.clone().find(|key| Some(key.name) == similar).map(Key::slot));
                    let help = slips::misplaced_key(name, &names, self.mode).unwrap_or_else(|| match similar {
                        Some(similar) => format!("did you mean `{similar}`?"),
                        None => format!("the keys here are {}", names.join(", ")),
                    });
                    Problem::error(&entry.place, format!("unknown key `{name}` in {what}"), help)
                }
                Some(key) if !key.scope.overlaps(scope) => {
                    let here = match form.kind {
                        Some(kind) => format!("{what} has the kind `{kind}` in a {} set", self.mode),
                        None => format!("this is a {} set", self.mode),
                    };
                    let message = format!("`{name}` is only for {}", key.scope.phrase());
                    let names: Vec<&str> = allowed.clone().map(|key| key.name).collect();
                    let other = slips::meant(&fold(name), &names).map(|it| format!(", or write `{it}`"));
                    Problem::error(
                        &entry.place,
                        message,
                        format!("{here}; remove `{name}`{}", other.unwrap_or_default()),
                    )
                }
                Some(key) => match fields.get(key.slot()) {
                    None => {
                        fields.found.push((key, entry));
                        continue;
                    }
                    Some(other) => {
                        let message = format!("{what} has both `{}` and `{name}`", other.name);
                        Problem::error(&entry.place, message, "keep one of them").see(other.key_place, "the other one")
                    }
                },
            };
            fields.is_flawed = true;
            self.report(problem);
        }
        let is_on = |slot| fields.get(slot).is_some_and(|it| !matches!(it.node.value, Value::Switch(false)));
        if is_on("unfinished") && form.kind == Some(Kind::Magic) && fields.get("script").is_none() {
            excused.extend(LEFT_FOR_LATER);
        }
        if ["rules", "options", "trap"].into_iter().any(|slot| is_on(slot) || excused.contains(&slot)) {
            excused.extend(["script", "target"]);
        }
        for key in form.keys.iter().filter(|key| key.required.covers(scope)) {
            if fields.get(key.name).is_none() && !excused.contains(&key.name) {
                let or = if key.name == "script" { ", or `rules`" } else { "" };
                let example = if key.name == "cost" { "2".to_owned() } else { super::values::example(key.shape) };
                let help = format!("add `{} = {}`{or}", key.name, example);
                self.error(form.place, format!("{what} has no `{}`", key.name), help);
            }
        }
        fields
    }
}
