//! Moves as people type them.

use super::{CardState, State};
use crate::battle::{Move, MoveKind, Slot};
use crate::catalog::{Catalog, Keyword, Zone, limits};
use crate::mode::{View, move_kinds};
use crate::order::Order;
use crate::text::{fold, hint, nearest};

/// No move has more words, even with long card names in it.
const MOST_WORDS: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove {
    pub text: String,
    pub reason: String,
    pub legal: Vec<Move>,
}

impl std::fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` is not a legal move: {}", self.text, self.reason)?;
        if !self.legal.is_empty() {
            let legal: Vec<String> = self.legal.iter().map(Move::to_string).collect();
            write!(f, "\nlegal moves: {}", legal.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for IllegalMove {}

/// The legal move, or `concede`, that `text` means to this player. A card is a slot, or an id or a
/// name where that leaves one legal move. Of identical copies it is the first.
pub fn parse_move(catalog: &Catalog, view: View, text: &str) -> Result<Move, IllegalMove> {
    let legal = view.listed_moves();
    let reader = Reader { catalog, view, legal: &legal };
    reader.read(text).map_err(|reason| IllegalMove { text: text.trim().chars().take(200).collect(), reason, legal })
}

struct Reader<'a> {
    catalog: &'a Catalog,
    view: View<'a>,
    legal: &'a [Move],
}

/// One way to split a move's words: each part stands for any of some slots, the likeliest first.
#[derive(Clone, Default)]
struct Reading<'a> {
    cards: Vec<Slot>,
    lane: u8,
    choice: Option<&'a str>,
    targets: Vec<Vec<Slot>>,
}

impl Reader<'_> {
    fn read(&self, text: &str) -> Result<Move, String> {
        let words: Vec<&str> = text.split_whitespace().take(MOST_WORDS).collect();
        let (verb, words) = words.split_first().map_or((String::new(), &[][..]), |(verb, rest)| (fold(verb), rest));
        let kind = MoveKind::parse(&verb);
        if self.view.table().ending.is_some() {
            return Err("the battle is over".to_owned());
        }
        if kind == Some(MoveKind::Concede) && words.is_empty() {
            return Ok(Move::CONCEDE);
        }
        if self.legal.is_empty() {
            return Err(format!("it is not {}'s move", self.view.seat()));
        }
        let Some(kind) = kind else {
            let kinds = move_kinds(self.catalog.mode()).iter().chain([&MoveKind::Concede]);
            return Err(format!(
                "it does not start with the name of a move; {}",
                hint(&verb, kinds.map(|kind| kind.word()))
            ));
        };
        let readings = self.readings(kind, words)?;
        let is_meant = |made: &Move| made.kind == kind && readings.iter().any(|reading| self.fits(reading, *made));
        let meant: Vec<Move> = self.legal.iter().copied().filter(is_meant).collect();
        match meant[..] {
            [made] => Ok(made),
            [first, ..] if self.are_alike(&meant) => Ok(first),
            _ if meant.iter().any(|made| made.lane != meant[0].lane) => {
                Err(format!("name a lane, as in `{}`", meant[0]))
            }
            [] => Err(self.view.objection(self.likeliest(kind, &readings[0]))),
            _ => {
                let choices: Vec<String> = meant.iter().map(|made| format!("`{made}`")).collect();
                Err(format!("it could mean {}; use the slots", choices.join(" or ")))
            }
        }
    }

    /// Whether the moves differ only in copies that this player cannot tell apart, but for their places.
    fn are_alike(&self, moves: &[Move]) -> bool {
        let state = State::seen(self.catalog, self.view);
        let look =
            |slot: Slot| state.cards.get(&slot).map(|card| CardState { position: None, ..card.clone() }).ok_or(slot);
        let looks = |made: &Move| (made.lane, made.choice, look(made.card), made.targets.map(look));
        moves.iter().all(|made| looks(made) == looks(&moves[0]))
    }

    /// At least one. Names may have spaces in them, so every split of the words is tried.
    fn readings<'w>(&self, kind: MoveKind, words: &[&'w str]) -> Result<Vec<Reading<'w>>, String> {
        let (form, targets) = match kind {
            MoveKind::Pass | MoveKind::End | MoveKind::Concede if words.is_empty() => {
                return Ok(vec![Reading::default()]);
            }
            MoveKind::Pass | MoveKind::End | MoveKind::Concede => return Err(format!("`{kind}` takes no card")),
            MoveKind::Choose if !words.is_empty() => {
                return Ok(vec![Reading { targets: vec![self.cards(words)?], ..Reading::default() }]);
            }
            MoveKind::Play | MoveKind::Choose => ("CARD", 0..=0),
            MoveKind::Attack => ("MONSTER TARGET", 1..=1),
            MoveKind::Summon => ("CARD", 0..=limits::TARGETS),
            MoveKind::Cast => ("MAGIC [TARGET]", 0..=limits::TARGETS),
            MoveKind::Use => ("MONSTER [TARGET]", 0..=limits::TARGETS),
        };
        if words.len() <= *targets.start() {
            return Err(format!(
                "write it as `{kind} {form}`, with a slot such as {}1 or a card's id",
                self.view.seat()
            ));
        }
        let (mut readings, mut complaint) = (Vec::new(), None);
        for split in
            (1..=words.len() - targets.start()).rev().filter(|&split| *targets.end() > 0 || split == words.len())
        {
            let rest = &words[split..];
            let cards = match self.cards(&words[..split]) {
                Ok(cards) => cards,
                Err(reason) => {
                    let is_whole = self.cards(rest).is_ok() || rest.first().is_some_and(|it| it.parse::<u64>().is_ok());
                    complaint = complaint.or(Some(reason.clone())).map(|first| if is_whole { reason } else { first });
                    continue;
                }
            };
            let has_lanes = kind == MoveKind::Summon && self.catalog.rules.resources.lanes > 1;
            let lane = rest.first().and_then(|word| word.parse::<u64>().ok()).filter(|_| has_lanes);
            // Any lane that there is not will do for one that is out of range.
            let (rest, lane) = lane.map_or((rest, 0), |lane| {
                (&rest[1..], u8::try_from(lane).ok().filter(|&it| it > 0).unwrap_or(u8::MAX))
            });
            let is_choice = |word: &&&str| cards.iter().any(|&card| self.choice(Move::new(kind, card), word).is_some());
            let (choice, before) = (rest.first().filter(is_choice).copied(), readings.len());
            for choice in choice.map(Some).into_iter().chain([None]) {
                let reading = Reading { cards: cards.clone(), lane, choice, targets: Vec::new() };
                self.add_targets(reading, &rest[usize::from(choice.is_some())..], *targets.end(), &mut readings);
            }
            if readings.len() == before {
                let unknown = rest[usize::from(choice.is_some())..].iter().find_map(|word| self.cards(&[word]).err());
                let whole = self.cards(rest).err().filter(|_| choice.is_none() && Slot::parse(rest[0]).is_none());
                complaint = whole.or(unknown).or_else(|| Some(format!("that is too many cards for `{kind}`")));
            }
        }
        if readings.is_empty() { Err(complaint.unwrap_or_default()) } else { Ok(readings) }
    }

    fn add_targets<'w>(&self, reading: Reading<'w>, words: &[&str], most: usize, readings: &mut Vec<Reading<'w>>) {
        if words.is_empty() {
            return readings.push(reading);
        }
        for split in (1..=words.len()).filter(|_| reading.targets.len() < most) {
            if let Some(mut targets) = self.named(&words[..split]) {
                targets.reverse();
                let mut longer = reading.clone();
                longer.targets.push(targets);
                self.add_targets(longer, &words[split..], most, readings);
            }
        }
    }

    /// As in a [`Move`], for a number or the id of one of the card's options or abilities.
    fn choice(&self, made: Move, word: &str) -> Option<u8> {
        let choices = self.catalog.definition(self.view.table()[made.card].card()).choices(made.step()?);
        let by_id = choices.iter().position(|choice| fold(&choice.id) == fold(word));
        let by_id = by_id.filter(|_| self.view.knows(made.card));
        by_id.map(|index| if choices.len() > 1 { index as u8 + 1 } else { 0 }).or_else(|| word.parse().ok())
    }

    /// A target at a fixed position can be left out.
    fn fits(&self, reading: &Reading, made: Move) -> bool {
        let are_fixed = || {
            let card = self.catalog.definition(self.view.table()[made.card].card());
            made.step().is_some_and(|step| {
                card.targets_of(step, Some(made.choice_index())).iter().all(|it| it.position.is_some())
            })
        };
        let are_given = made.targets().count() == reading.targets.len()
            && made.targets().zip(&reading.targets).all(|(target, meant)| meant.contains(&target));
        made.card().is_none_or(|card| reading.cards.contains(&card))
            && [0, made.lane].contains(&reading.lane)
            && reading.choice.map_or(Some(0), |word| self.choice(made, word)) == Some(made.choice)
            && (are_given || reading.targets.is_empty() && are_fixed())
    }

    fn likeliest(&self, kind: MoveKind, reading: &Reading) -> Move {
        let mut made = Move::new(kind, reading.cards.first().copied().unwrap_or(Slot::NONE));
        made.lane = reading.lane;
        made.choice = reading.choice.and_then(|word| self.choice(made, word)).unwrap_or(0);
        made.targets.iter_mut().zip(&reading.targets).for_each(|(target, meant)| *target = meant[0]);
        made
    }

    /// The slots that the words name, the mover's own cards in play first.
    fn named(&self, words: &[&str]) -> Option<Vec<Slot>> {
        let (table, text) = (self.view.table(), words.join(" "));
        let (slot, folded) = (Slot::parse(&text).filter(|&slot| table.has(slot)), fold(&text));
        let with = |text_of: &dyn Fn(Slot) -> String| {
            Some(self.known().filter(|&slot| text_of(slot) == folded).collect::<Vec<_>>())
                .filter(|found| !found.is_empty())
        };
        let mut found = (slot.filter(|slot| !slot.is_player()).map(|slot| vec![slot]))
            .or_else(|| with(&|slot| fold(self.catalog.cards.spelling(table[slot].card()))))
            .or_else(|| with(&|slot| fold(&self.catalog.cards[table[slot].card()].name)))
            .or(slot.map(|player| vec![player]))?;
        let is_out_of_reach = |slot: Slot| match self.view.zone(slot) {
            Zone::Deck | Zone::Dead => table.has_mana,
            zone => zone == Zone::Used,
        };
        found.order_by_key(|&slot| (table[slot].holder != self.view.seat(), is_out_of_reach(slot)));
        Some(found)
    }

    fn known(&self) -> impl Iterator<Item = Slot> {
        self.view.table().slots().filter(|&slot| self.view.knows(slot))
    }

    fn cards(&self, words: &[&str]) -> Result<Vec<Slot>, String> {
        self.named(words).ok_or_else(|| {
            let (table, text) = (self.view.table(), words.join(" "));
            let ids = self.known().map(|slot| self.catalog.cards.spelling(table[slot].card()));
            let lack = match self.catalog.rules.resources.open_decks {
                true => format!("this battle has no card `{text}`"),
                false => format!("{} knows of no card `{text}` in this battle", self.view.seat()),
            };
            match nearest(&text, ids).filter(|_| Slot::parse(&text).is_none()) {
                Some(near) => format!("{lack}; did you mean `{near}`?"),
                None => lack,
            }
        })
    }
}
