use super::{League, refusal};
use crate::battle::{BySeat, Move, Seat};
use crate::league::battles::{self, Pairing, Recorded};
use crate::league::users::{self, Changes};
use crate::league::{Refusal, Result, decks};
use crate::script;

impl League {
    /// Records the pairing as lost by `loser`.
    pub(super) fn concede(&self, pairing: &Pairing, loser: Seat) -> Result<Recorded> {
        let mut referee = script::referee(&self.catalog);
        let mut game = pairing.start(&mut referee).unwrap();
        game.play(&mut referee, loser, Move::CONCEDE).unwrap();
        battles::record(&self.store, pairing, &game, BySeat::default())
    }
}

#[test]
fn chance_decides_the_seats() {
    let league = League::new("ref-field", "");
    let users = [league.add("ann"), league.add("bob")];
    let pairings = (0..200).map(|seed| battles::pair(&league.store, &league.catalog, users, seed).unwrap());
    let checked = pairings.inspect(|pairing| assert_eq!(pairing.users[pairing.first].name, "ann"));
    assert!((80..=120).contains(&checked.filter(|pairing| pairing.first == Seat::A).count()));
}

#[test]
fn a_result_adds_to_whatever_happened_during_the_battle() {
    let league = League::new("ref-field", "economy = { win_elo = 7, loss_elo = -60, win_credits = 3 }");
    let [ann, bob] = [league.add("ann"), league.add("bob")];
    let [slow, quick] = [1, 2].map(|seed| battles::pair(&league.store, &league.catalog, [ann, bob], seed).unwrap());
    league.concede(&quick, quick.first).unwrap();
    users::update(&league.store, ann, &Changes { name: Some("anna"), password: None }).unwrap();
    league.add("ann");
    decks::remove(&league.store, &league.catalog, bob, &["1".to_owned()]).unwrap();

    let after = league.concede(&slow, slow.first).unwrap().after;
    let (loser, winner) = (&after[slow.first], after[slow.first.other()].standing);
    assert_eq!((loser.name.as_str(), loser.standing.elo, loser.standing.losses), ("anna", -20, 2));
    assert_eq!((winner.elo, winner.credits, winner.wins), (114, 16, 2));
    assert_eq!(battles::stored(&league.store, 1).unwrap().users[quick.first], Some(ann));
}

#[test]
fn a_battle_does_not_count_if_it_is_unfinished_or_a_user_is_gone() {
    let league = League::new("ref-field", "");
    let [ann, bob] = [league.add("ann"), league.add("bob")];
    let pairing = battles::pair(&league.store, &league.catalog, [ann, bob], 1).unwrap();
    let unfinished = pairing.start(&mut script::referee(&league.catalog)).unwrap();
    assert_eq!(
        refusal(battles::record(&league.store, &pairing, &unfinished, BySeat::default())),
        Some(Refusal::Invalid)
    );
    users::remove(&league.store, bob).unwrap();
    league.add("bob");
    assert_eq!(refusal(league.concede(&pairing, Seat::A)), Some(Refusal::NotFound));
    let users = users::list(&league.store, &league.catalog).unwrap().users;
    assert_eq!(users.iter().map(|user| user.standing.elo).collect::<Vec<_>>(), [100, 100]);
}

#[test]
fn a_reserved_id_goes_to_no_other_battle() {
    let league = League::new("ref-field", "");
    let pairing = battles::pair(&league.store, &league.catalog, [league.add("ann"), league.add("bob")], 1).unwrap();
    let [first, _abandoned] = [(); 2].map(|()| battles::reserve_id(&league.store).ok());
    let recorded = |id| league.concede(&Pairing { id, ..pairing.clone() }, Seat::A).unwrap().replay.id.unwrap();
    assert_eq!([None, first, None].map(recorded), [3, 1, 4]);
}
