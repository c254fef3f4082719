//! Whole battles on the frozen cards, as people read them. A change of rule or wording shows as a diff
//! of `playthroughs/`; `cargo insta review` accepts it.

use std::fmt::Write;

use super::{Game, Hands};
use crate::battle::{Referee, Seat};
use crate::catalog::CardId;
use crate::content::testing::{fixture, patched_fixture};
use crate::script;

/// A deck is a deck's id, or cards with spaces between them.
fn start(referee: &Referee, decks: [&str; 2], seed: u64, hands: Hands) -> Game {
    let catalog = referee.catalog();
    let [a, b]: [Vec<CardId>; 2] = decks.map(|deck| match catalog.decks.find(deck) {
        Some(deck) => catalog.decks[deck].cards.clone(),
        None => deck.split(' ').map(|id| catalog.cards.find(id).unwrap()).collect(),
    });
    Game::start(referee, [&a, &b], seed, hands)
}

fn account(game: &Game) -> String {
    let mut text: String = game.events(None).iter().map(|event| event.line() + "\n").collect();
    text.push('\n');
    for (slot, card) in game.state(None).cards {
        write!(text, "{slot} {}", card.id).unwrap();
        write!(text, ": {}'s, {}", card.holder, card.zone).unwrap();
        card.element.iter().for_each(|element| write!(text, ", {element}").unwrap());
        for (name, number) in [("attack", card.attack), ("hp", card.hp), ("defense", card.defense)] {
            number.iter().for_each(|number| write!(text, ", {name} {number}").unwrap());
        }
        card.effect_amounts().for_each(|(effect, amount)| write!(text, ", {effect} {amount}").unwrap());
        text.push('\n');
    }
    text
}

/// Each move is a listed one, drawn by lot, so that no change to a bot changes the game.
fn by_lot(set: &str, decks: [&str; 2], seed: u64) -> String {
    let mut referee = script::referee(&fixture(set));
    let mut game = start(&referee, decks, seed, Hands::Drawn);
    let mut lots = game.bot_rng(Seat::A);
    while let Some(seat) = game.turn() {
        let legal = game.legal(seat);
        game.play(&mut referee, seat, legal[lots.below(legal.len())]).unwrap();
    }
    account(&game)
}

/// Plays `moves`. Those with a `?` in front must be refused, and the refusals are the account.
fn refusals(set: &str, patch: &str, decks: [&str; 2], moves: &[&str]) -> String {
    let mut referee = script::referee(&patched_fixture(set, patch));
    let (mut game, mut text) = (start(&referee, decks, 0, Hands::Open), String::new());
    for written in moves {
        let seat = game.turn().unwrap_or(Seat::A);
        match written.strip_prefix('?') {
            Some(wrong) => {
                writeln!(text, "  {}", game.parse_move(seat, wrong).unwrap_err().to_string().replace('\n', "\n    "))
            }
            None => {
                let made = game.parse_move(seat, written).unwrap();
                game.play(&mut referee, seat, made).unwrap();
                writeln!(text, "{seat}: {written} = {made}")
            }
        }
        .unwrap();
    }
    text
}

#[track_caller]
fn assert_golden(name: &str, text: &str) {
    insta::with_settings!({ snapshot_path => "playthroughs", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, text);
    });
}

#[test]
fn clash() {
    assert_golden("clash-horde-tide", &by_lot("ref-clash", ["horde", "tide"], 1));
    assert_golden("clash-tricks-drakes", &by_lot("ref-clash", ["tricks", "drakes"], 1));
    assert_golden("clash-order-horde", &by_lot("ref-clash", ["order", "horde"], 1));
}

#[test]
fn field() {
    assert_golden("field-coast-abyss", &by_lot("ref-field", ["coast", "abyss"], 1));
    assert_golden("field-peaks-abyss", &by_lot("ref-field", ["peaks", "abyss"], 1));
}

#[test]
fn clash_refusals() {
    let moves = [
        "?",
        "?plya a1",
        "?play",
        "?play a9",
        "?play b1",
        "?play smith",
        "?play smiht",
        "?play leech",
        "?summon a1",
        "?pass",
        "play Drowned King",
        "play diver",
        "?play a3",
        "play a1",
        "PLAY B2",
        "concede",
        "?play a1",
    ];
    assert_golden(
        "clash-refusals",
        &refusals("ref-clash", "", ["smith smith drowned-king", "diver militia ranger"], &moves),
    );
}

#[test]
fn field_refusals() {
    let patch = "effect.thorns.flags = ['guard']\neffect.poison.flags = ['stunned']";
    let decks =
        ["river-serpent storm-hawk small-elixir great-elixir lightning earthquake", "thorn-ram bog-troll venom"];
    let moves = [
        "?play a1",
        "?attack a1 b1",
        "?cast earthquake",
        "?summon b1",
        "?summon lightning",
        "?pass",
        "summon river-serpent",
        "summon b2",
        "?summon a1",
        "?attack a1",
        "?attack a2 b2",
        "?attack a1 b1",
        "?attack a1 a1",
        "?attack a1 b3",
        "?attack lightning b2",
        "?cast a1",
        "?cast venom b2",
        "?cast lightning",
        "?cast lightning a1",
        "?cast lightning b1",
        "?cast earthquake b2",
        "?cast great-elixir",
        "?cast great-elixir a1",
        "cast small-elixir",
        "summon b1",
        "?cast small-elixir",
        "?attack a1 b2",
        "attack river serpent thorn ram",
        "cast venom a1",
        "?attack a1 b1",
    ];
    assert_golden("field-refusals", &refusals("ref-field", patch, decks, &moves));
}
