//! Taking a card out of a set. Whatever still names it stops that, unless the designer has said what becomes of it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::renaming::{is_plain, lines_of, table_of};
use super::{Refusal, Revision, surgery};
use crate::catalog::CardId;
use crate::content::{Form, Mention, Section};

/// What becomes of the decks and tests that name the card.
#[derive(Clone, Copy, Debug)]
pub struct Fixes {
    /// The card that takes its places in the set's decks.
    pub replacement: Option<CardId>,
    pub drop_tests: bool,
}

#[derive(Debug, Serialize)]
pub struct Removal {
    pub replacement: Option<String>,
    /// Those that hold the replacement in its place.
    pub decks: Vec<String>,
    pub dropped_tests: Vec<String>,
    /// The places of scripts' texts that are its id, and may or may not mean the card.
    pub unsure: Vec<String>,
}

impl Removal {
    /// Makes the change in `revision`, and checks the result.
    pub fn of(revision: &mut Revision, card: CardId, fixes: Fixes) -> Result<Removal, Refusal> {
        let spelling = |card| revision.catalog.cards.spelling(card).to_owned();
        let (id, replacement, cards) = (spelling(card), fixes.replacement.map(spelling), revision.catalog.cards.len());
        match &replacement {
            Some(other) if *other == id => {
                return Err(Refusal::new("--replace: name another card than the one that goes"));
            }
            Some(other) if !is_plain(other) => {
                return Err(Refusal::new(format!(
                    "--replace: edit the decks yourself, or first give `{other}` an id of letters, digits and `-`"
                )));
            }
            _ => {}
        }
        let mut mentions = revision.draft().mentions(&revision.catalog, card);
        mentions.retain(|mention| (mention.section, &mention.owner) != (Section::Card, &id));
        let (unsure, mentions): (Vec<_>, Vec<_>) =
            mentions.into_iter().partition(|mention| mention.form == Form::Unsure);
        refuse_uses(&id, &mentions, fixes)?;

        let within = |section| mentions.iter().filter(move |mention| mention.section == section);
        let [decks, dropped_tests] = [Section::Deck, Section::Test].map(|section| {
            let mut owners = Vec::from_iter(within(section).map(|mention| mention.owner.clone()));
            owners.dedup();
            owners
        });
        if let Some(replacement) = &replacement {
            revision.replace(within(Section::Deck).map(|mention| &mention.place), replacement)?;
        }
        for (table, entry) in dropped_tests.iter().map(|test| ("test", test)).chain([("card", &id)]) {
            revision.rewrite_set(|text| surgery::remove_entry(text, table, entry))?;
        }
        let kept = |why: String| Refusal::new(format!("{why}\n\n`{id}` was not removed."));
        let revised = revision.check_with_tests().map_err(|problems| kept(problems.to_string()))?;
        if revised.cards.find(&id).is_some() || revised.cards.len() + 1 != cards {
            return Err(kept("its keys are too entangled with other cards'; delete them in an editor".to_owned()));
        }
        Ok(Removal { replacement, decks, dropped_tests, unsure: lines_of(unsure.iter()) })
    }
}

/// Lists each table that would break, under its fix.
fn refuse_uses(id: &str, mentions: &[Mention], fixes: Fixes) -> Result<(), Refusal> {
    let mut by_fix: BTreeMap<&str, BTreeMap<String, Vec<&Mention>>> = BTreeMap::new();
    for mention in mentions {
        let fix = match mention.section {
            Section::Deck if fixes.replacement.is_some() => continue,
            Section::Test if fixes.drop_tests => continue,
            Section::Deck => "These decks would be short; --replace CARD puts another card in its place:",
            Section::Test => "These tests use it; rewrite them, or let --drop-tests delete them:",
            _ => "These rules and scripts name it; change them first:",
        };
        by_fix.entry(fix).or_default().entry(table_of(mention)).or_default().push(mention);
    }
    if by_fix.is_empty() {
        return Ok(());
    }
    let mut text = format!("`{id}` is still in use, so nothing was changed");
    for (fix, tables) in by_fix {
        text += &format!("\n\n{fix}");
        for (table, mentions) in tables {
            text += &format!("\n  {table}: {}", lines_of(mentions.into_iter()).join(", "));
        }
    }
    Err(Refusal::new(text))
}
