//! The league's lists.

use crate::battle::Seat;
use crate::catalog::Catalog;
use crate::league::battles::Summary;
use crate::league::trades::{Offer, wish};
use crate::league::users::Ranked;
use crate::league::{Profile, deck_list};
use crate::report::cards::CardInfo;
use crate::report::{Cell, Table};

const PROFILE: [&str; 6] = ["name", "elo", "wins", "losses", "draws", "credits"];

fn profile_cells(Profile { name, standing }: &Profile) -> impl Iterator<Item = Cell> {
    let figures = [standing.elo, standing.wins.into(), standing.losses.into(), standing.draws.into(), standing.credits];
    std::iter::once(name.into()).chain(figures.map(Cell::number))
}

pub fn users(users: &[Profile]) -> Table {
    let mut table = Table::new(PROFILE);
    users.iter().for_each(|user| table.push(profile_cells(user)));
    table
}

pub fn scoreboard(users: &[Ranked]) -> Table {
    let mut table = Table::new(std::iter::once("rank").chain(PROFILE));
    for user in users {
        table.push(std::iter::once(Cell::number(user.rank)).chain(profile_cells(&user.profile)));
    }
    table
}

pub fn history(battles: &[Summary]) -> Table {
    let mut table = Table::new(["id", "seat a", "seat b", "won by", "rounds", "played at"]);
    for battle in battles {
        // No user's name has brackets in it.
        let winner = battle.winner.seat().map_or("(draw)", |seat| &battle.seats[seat]);
        let Summary { id, seats, rounds, played_at, .. } = battle;
        table.push([
            Cell::number(id),
            (&seats[Seat::A]).into(),
            (&seats[Seat::B]).into(),
            winner.into(),
            Cell::number(rounds),
            played_at.into(),
        ]);
    }
    table
}

pub fn offers(catalog: &Catalog, offers: &[Offer]) -> Table {
    let mut table = Table::new(["id", "user", "card", "type", "attack", "wants"]);
    for offer in offers {
        let card = catalog.cards.find(&offer.card).map(|card| CardInfo::of(catalog, card));
        table.push([
            Cell::number(offer.id),
            (&offer.user).into(),
            (&offer.card).into(),
            card.as_ref().map_or("unavailable".to_owned(), CardInfo::type_line).into(),
            card.and_then(|card| card.attack).map_or("".into(), Cell::number),
            wish(&offer.wants).into(),
        ]);
    }
    table
}

/// The set's own decks.
pub fn decks(catalog: &Catalog) -> Table {
    let is_described = catalog.decks.iter().any(|(_, deck)| !deck.description.is_empty());
    let mut table = Table::new(["id", "cards"].into_iter().chain(is_described.then_some("description")));
    for (id, deck) in catalog.decks.iter() {
        let cards: Vec<&str> = deck.cards.iter().map(|&card| catalog.cards.spelling(card)).collect();
        let description = is_described.then(|| Cell::from(&deck.description));
        table.push(
            [catalog.decks.spelling(id).into(), deck_list::in_a_line(&cards).into()].into_iter().chain(description),
        );
    }
    table
}
