//! Giving a card another id, in every place that names it.

use serde::Serialize;

use super::new_card::id_from_name;
use super::{Refusal, Revision, surgery};
use crate::catalog::{CardId, Catalog};
use crate::content::{Draft, Form, Mention, Section};
use crate::order::distinct;
use crate::text::fold;

#[derive(Debug, Default, Serialize)]
pub struct Renaming {
    /// What else was changed, as in "deck `winter`".
    pub updated: Vec<String>,
    /// The places of scripts' texts that are the old id, and may or may not mean the card. They stay as they are.
    pub unsure: Vec<String>,
}

impl Renaming {
    /// Makes the change in `revision`, and checks the result.
    pub fn of(revision: &mut Revision, card: CardId, new: &str) -> Result<Renaming, Refusal> {
        let (draft, old) = (revision.draft(), revision.catalog.cards.spelling(card).to_owned());
        check_id(&draft, &revision.catalog, card, new)?;
        let mentions = draft.mentions(&revision.catalog, card);
        let of_form = |form| mentions.iter().filter(move |mention| mention.form == form);
        refuse_shared_scripts(&draft, of_form(Form::Id))?;

        revision.replace(of_form(Form::Id).map(|mention| &mention.place), new)?;
        let is_the_card = |path: &[String]| match path {
            [table, id] => table == "card" && fold(id) == fold(&old),
            [test, _, patch, table, id] => [test, patch, table] == ["test", "patch", "card"] && fold(id) == fold(&old),
            _ => false,
        };
        revision.rewrite_set(|text| Ok(surgery::rename_keys(text, is_the_card, new)))?;
        revision
            .check_with_tests()
            .map_err(|problems| Refusal::new(format!("{problems}\n\n`{old}` was not renamed.")))?;

        let is_other = |mention: &&Mention| (mention.section, &mention.owner) != (Section::Card, &old);
        let updated = distinct(of_form(Form::Id).chain(of_form(Form::Key)).filter(is_other).map(table_of));
        Ok(Renaming { updated: updated.into_iter().collect(), unsure: lines_of(of_form(Form::Unsure)) })
    }
}

/// "deck `winter`".
pub fn table_of(Mention { section, owner, .. }: &Mention) -> String {
    format!("{section} `{owner}`")
}

/// Each as `file:line`, and none twice.
pub fn lines_of<'a>(mentions: impl Iterator<Item = &'a Mention>) -> Vec<String> {
    let lines = distinct(mentions.map(|mention| (mention.place.file(), mention.place.line())));
    lines.into_iter().map(|(file, line)| format!("{file}:{line}")).collect()
}

/// Such an id can stand in any string and any move as it is.
pub fn is_plain(id: &str) -> bool {
    id_from_name(id).is_some()
        && id
            .chars()
            .all(|c| c.is_alphanumeric() || unicode_normalization::char::is_combining_mark(c) || "-_".contains(c))
}

fn check_id(draft: &Draft, catalog: &Catalog, card: CardId, new: &str) -> Result<(), Refusal> {
    let old = catalog.cards.spelling(card);
    let is_rival = |&id: &CardId| {
        id != card && [catalog.cards.spelling(id), &catalog.cards[id].name].map(fold).contains(&fold(new))
    };
    let flaw = if !is_plain(new) {
        let example = id_from_name(new).map(|id| format!(", as in `{id}`")).unwrap_or_default();
        format!("`{new}` is no id; write letters, digits and `-`{example}, and put any other text in the card's `name`")
    } else if new == old {
        format!("the card's id is `{old}` already")
    } else if fold(new) == fold(old) {
        return Ok(());
    } else if let Some(rival) = catalog.cards.ids().find(is_rival) {
        format!("`{new}` already means the card `{}`; choose another id", catalog.cards.spelling(rival))
    } else if let Some(place) = draft.patch_of_card(new).filter(|_| fold(new) != fold(&catalog.cards[card].name)) {
        format!("{}:{}: a test has a card `{new}` of its own; choose another id", place.file(), place.line())
    } else {
        return Ok(());
    };
    Err(Refusal::new(flaw))
}

/// To another set that runs the script, the id means its own card.
fn refuse_shared_scripts<'a>(draft: &Draft, mentions: impl Iterator<Item = &'a Mention>) -> Result<(), Refusal> {
    let in_scripts: Vec<_> =
        mentions.map(|mention| &mention.place).filter(|place| place.file().starts_with("scripts/")).collect();
    for set in draft.folder().sets().iter().filter(|set| *set != draft.set_id() && !in_scripts.is_empty()) {
        let theirs = Draft::read(draft.folder(), set).named_scripts();
        if let Some(place) = in_scripts.iter().find(|place| theirs.contains(place.file())) {
            return Err(Refusal::new(format!(
                "{}:{} names the card, and set `{set}` runs that script too; give one of the sets a copy of it first",
                place.file(),
                place.line()
            )));
        }
    }
    Ok(())
}
