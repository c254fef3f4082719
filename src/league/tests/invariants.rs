//! Random sequences of commands, with the league's invariants checked after each one.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::{League, refusal};
use crate::battle::Seat;
use crate::catalog::CardId;
use crate::league::cards::{self, Gift};
use crate::league::trades::{self, Offer};
use crate::league::{Item, Result, battles, decks, users};
use crate::rng::Rng;
use crate::store::{Requirement, Standing, UserId, Wants};

const NAMES: [&str; 3] = ["ann", "bob", "cy"];
const COMMANDS: [&str; 12] = [
    "pack buy",
    "shop buy",
    "user grant",
    "deck set",
    "deck add",
    "deck remove",
    "offer for credits",
    "offer for a card",
    "trade accept",
    "trade cancel",
    "battle",
    "user remove",
];

#[derive(Debug, PartialEq)]
struct Snapshot {
    accounts: Vec<(UserId, Standing, Vec<Item>)>,
    offers: Vec<Offer>,
}

impl Snapshot {
    fn of(League { store, catalog, .. }: &League) -> Snapshot {
        let account = |name| {
            let user = users::find(store, name).unwrap().id;
            let standing = users::profile(store, catalog, user).unwrap().standing;
            (user, standing, cards::collection(store, catalog, user).unwrap().items)
        };
        Snapshot { accounts: NAMES.map(account).into(), offers: trades::list(store, catalog, None).unwrap().offers }
    }

    fn assert_sound(&self, deck_size: usize) {
        for (name, (_, standing, items)) in NAMES.iter().zip(&self.accounts) {
            assert!(standing.credits >= 0);
            assert_eq!(items.iter().map(|item| &item.id).collect::<BTreeSet<_>>().len(), items.len(), "a duplicate");
            let deck: BTreeSet<u32> = items.iter().filter_map(|item| item.deck_position).collect();
            assert!(deck.len() <= deck_size && deck.iter().copied().eq(1..=deck.len() as u32));
            for offer in self.offers.iter().filter(|offer| offer.user == *name) {
                let item = items.iter().find(|item| item.id == offer.card).expect("an offered card is owned");
                assert_eq!((item.offer, item.deck_position), (Some(offer.id), None));
            }
        }
    }

    /// What no trade and no change of deck may alter.
    fn wealth(&self) -> (i64, Vec<&str>) {
        let mut cards: Vec<&str> = self.accounts.iter().flat_map(|(.., items)| items).map(|item| &*item.id).collect();
        cards.sort_unstable();
        (self.accounts.iter().map(|(_, standing, _)| standing.credits).sum(), cards)
    }
}

/// Its arguments are mostly ones that could work, so that sequences get somewhere.
fn run(league: &League, now: &Snapshot, command: &str, rng: &mut Rng) -> Result<()> {
    let League { store, catalog, .. } = league;
    let [mover, other] = [(); 2].map(|()| rng.below(NAMES.len()));
    let (user, _, items) = &now.accounts[mover];
    let any = CardId(rng.below(catalog.cards.len()) as u16);
    let card = items.get(rng.below(items.len() + 1)).and_then(|item| item.card).unwrap_or(any);
    let offer = now.offers.get(rng.below(now.offers.len()));
    let (id, wants_card) = offer.map_or((1, false), |offer| (offer.id, matches!(offer.wants, Wants::Card(_))));
    let number = rng.below(4) as u32;
    match command {
        "pack buy" => cards::buy_packs(store, catalog, *user, 1 + number / 3, rng.word()).map(drop),
        "shop buy" => cards::buy_card(store, catalog, *user, cards::for_sale(catalog)[0]).map(drop),
        "user grant" => {
            cards::grant(store, catalog, *user, Gift { credits: number, cards: &[any], skip_owned: false }).map(drop)
        }
        "deck set" => {
            let mut deck = Vec::new();
            decks::pool(store, catalog, *user)?.draw(rng, &mut deck);
            deck[0] = if number == 0 { card } else { deck[0] };
            decks::set(store, catalog, *user, &deck).map(drop)
        }
        "deck add" => decks::add(store, catalog, *user, &[card]).map(drop),
        "deck remove" => decks::remove(store, catalog, *user, &[number.to_string()]).map(drop),
        "offer for credits" => trades::offer(store, catalog, *user, card, &Wants::Credits(number * 3)).map(drop),
        "offer for a card" => {
            let wants = Wants::Card(Requirement { min_attack: Some(number * 10), ..Requirement::default() });
            trades::offer(store, catalog, *user, card, &wants).map(drop)
        }
        "trade accept" => trades::accept(store, catalog, *user, id, wants_card.then_some(card)).map(drop),
        "trade cancel" => trades::cancel(store, catalog, *user, id).map(drop),
        "battle" => {
            league.concede(&battles::pair(store, catalog, [*user, now.accounts[other].0], 1)?, Seat::A).map(drop)
        }
        "user remove" if number > 0 => users::add(store, catalog, NAMES[mover], None).map(drop),
        "user remove" => {
            users::remove(store, *user).and_then(|_| users::add(store, catalog, NAMES[mover], None)).map(drop)
        }
        _ => unreachable!("{command}"),
    }
}

fn explore(set: &str, patch: &str) {
    let outcomes = RefCell::new(BTreeMap::<_, u32>::new());
    let config = Config { cases: 16, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::default()));
    let sequences = prop::collection::vec((prop::sample::select(&COMMANDS[..]), any::<u64>()), 1..300);
    let checked = runner.run(&sequences, |sequence| {
        let league = League::new(set, patch);
        let _ = NAMES.map(|name| league.add(name));
        let mut before = Snapshot::of(&league);
        for (command, seed) in sequence {
            // A broken constraint is no refusal, so the rules must hold without the database's help.
            let is_refused = refusal(run(&league, &before, command, &mut Rng::new(seed))).is_some();
            let after = Snapshot::of(&league);
            after.assert_sound(league.catalog.rules.shape.size());
            if is_refused {
                prop_assert_eq!(&after, &before);
            } else if ["deck", "offer", "trade"].iter().any(|area| command.starts_with(area)) {
                prop_assert_eq!(after.wealth(), before.wealth());
            }
            *outcomes.borrow_mut().entry((command, is_refused)).or_default() += 1;
            before = after;
        }
        prop_assert_eq!(crate::league::upkeep::check(&league.store).unwrap().problems, [""; 0]);
        Ok(())
    });
    checked.unwrap();
    assert_eq!(outcomes.borrow().len(), 2 * COMMANDS.len(), "each command is both done and refused: {outcomes:?}");
}

#[test]
fn no_sequence_of_commands_breaks_a_clash_league() {
    explore("ref-clash", "card.leech.price = 3");
}

#[test]
fn no_sequence_of_commands_breaks_a_field_league() {
    explore("ref-field", "card.meteor.price = 3");
}
