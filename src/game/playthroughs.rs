//! Whole battles on the frozen cards, as people read them. A change of rule or wording shows as a diff
//! of `playthroughs/`; `cargo insta review` accepts it.

use std::fmt::Write;

use super::{Game, Hands};
use crate::battle::{Referee, Seat};
use crate::catalog::CardId;
use crate::content::testing::{fixture, from_toml, patched_fixture};
use crate::script;

/// A deck is a deck's id, or cards with spaces between them.
fn start(referee: &mut Referee, decks: [&str; 2], seed: u64, hands: Hands) -> Game {
    let catalog = referee.catalog();
    let [a, b]: [Vec<CardId>; 2] = decks.map(|deck| match catalog.decks.find(deck) {
        Some(deck) => catalog.decks[deck].cards.clone(),
        None => deck.split(' ').map(|id| catalog.cards.find(id).unwrap()).collect(),
    });
    Game::start(referee, [&a, &b], seed, hands).unwrap()
}

fn account(game: &Game, viewer: Option<Seat>) -> String {
    let mut text: String = game.events(viewer).iter().map(|event| event.line() + "\n").collect();
    text.push('\n');
    let state = game.state(viewer);
    for (seat, player) in Seat::BOTH.map(|seat| (seat, &state.players[seat])) {
        if let (Some(hp), Some(mana), Some(hand), Some(deck)) =
            (player.traits.hp, player.mana, player.hand, player.deck)
        {
            writeln!(text, "{seat}: hp {hp}, mana {mana}, {hand} in hand, {deck} in deck").unwrap();
        }
    }
    for (slot, card) in state.cards {
        write!(text, "{slot} {}", card.id).unwrap();
        write!(text, ": {}'s, {}", card.holder, card.zone).unwrap();
        card.element.iter().for_each(|element| write!(text, ", {element}").unwrap());
        for (name, number) in [
            ("attack", card.attack),
            ("hp", card.hp),
            ("defense", card.defense),
            ("cost", card.cost),
            ("lane", card.lane.map(i32::from)),
        ] {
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
    let mut game = start(&mut referee, decks, seed, Hands::Drawn);
    let mut lots = game.bot_rng(Seat::A);
    while let Some(seat) = game.turn() {
        let legal = game.legal(seat);
        game.play(&mut referee, seat, legal[lots.below(legal.len())]).unwrap();
    }
    account(&game, None)
}

/// Plays `moves`. Those with a `?` in front must be refused, and the refusals are the account.
fn refusals(set: &str, patch: &str, decks: [&str; 2], moves: &[&str]) -> String {
    let mut referee = script::referee(&patched_fixture(set, patch));
    let (mut game, mut text) = (start(&mut referee, decks, 0, Hands::Open), String::new());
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

/// Plays `moves` with each deck drawn in order, and tells it as `b` sees it.
fn by_hand(set: &str, decks: [&str; 2], moves: &str) -> String {
    let mut referee = script::referee(&from_toml(set));
    let mut game = start(&mut referee, decks, 0, Hands::InOrder);
    game.script(&mut referee, &Vec::from_iter(moves.split(','))).unwrap();
    account(&game, Some(Seat::B))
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
fn siege() {
    assert_golden("siege-raid-bastion", &by_lot("ref-siege", ["raid", "bastion"], 1));
}

#[test]
fn clash_with_auras_and_events() {
    let decks = ["banner phantom turncoat", "ogre hex warden"];
    let moves = "play turncoat, play hex, play phantom, play ogre, play banner, play warden, play a3, play ogre";
    assert_golden("clash-court", &by_hand(include_str!("playthroughs/court.toml"), decks, moves));
}

#[test]
fn field_with_traps_tokens_and_choices() {
    let decks = ["chief cricket snare rage revival rage", "peacock archer spy fork polymorph"];
    let moves = "summon chief, summon peacock, summon cricket, summon archer cricket, cast snare, attack peacock chief, \
                 cast rage chief, attack archer chief, cast revival cricket, cast spy, choose a6, attack chief archer, \
                 cast fork burn chief, use a, cast polymorph cricket";
    assert_golden("field-warren", &by_hand(include_str!("playthroughs/warren.toml"), decks, moves));
}

#[test]
fn siege_with_lanes_costs_and_secrets() {
    let decks = ["tinker ram snare hive thief ram ram", "gate courier recall hoard gate ram ram ram ram ram"];
    let moves = "summon tinker 1, cast snare, end, \
                 summon b1 1, summon courier 2, attack courier a, use b, end, \
                 summon hive 2, summon a2 1, end, \
                 cast recall b1, cast hoard, summon b1 2, end, \
                 cast thief, choose b6, attack hive b1, attack a2 b, attack tinker b, end, \
                 attack b1 hive, end, \
                 attack a2 b, end, \
                 end, attack a2 b, end, end, attack a2 b";
    assert_golden("siege-keep", &by_hand(include_str!("playthroughs/keep.toml"), decks, moves));
}

/// `b` is told that something befalls a card of `a`'s hand, but not which.
#[test]
fn siege_with_a_target_in_the_own_hand() {
    let decks = ["ram barter gate courier", "gate gate gate gate gate"];
    let told = by_hand(include_str!("playthroughs/keep.toml"), decks, "cast barter ram, end");
    assert!(told.contains("casts barter") && !told.contains("ram") && !told.contains("a1"), "{told}");
}

#[test]
fn a_monster_that_flees_a_siege_fight_is_not_hurt_in_its_hand() {
    let decks = ["swift gate gate gate gate", "courier gate gate gate gate gate"];
    let told = by_hand(include_str!("playthroughs/keep.toml"), decks, "summon a1 1, end, summon b1 1, attack b1 a1");
    assert!(told.contains("a1 swift: a's, hand, attack 0, hp 1"), "{told}");
}

#[test]
fn siege_refusals() {
    let patch = "rules = { lanes = 2, lane_size = 1, hand = 7, second_hand = 2, start_mana = 3 }";
    let decks = ["scout squire ogre spark sage druid fireball squire squire squire", "sentry viper titan titan titan"];
    let moves = [
        "?pass",
        "?summon ogre 1",
        "?summon scout",
        "?summon scout 3",
        "?summon spark 1",
        "?cast scout",
        "?summon a10 1",
        "?summon b1 1",
        "?summon titan 1",
        "?cast spark b",
        "?cast fireball a",
        "?summon druid 1",
        "summon scout 1",
        "?summon a2 1",
        "?summon druid 2 rage",
        "summon sage 2",
        "?summon a2 2",
        "?attack sage b",
        "?use sage",
        "?attack scout a",
        "?attack scout b1",
        "?attack scout b5",
        "attack scout b",
        "?attack scout b",
        "?end now",
        "end",
        "summon sentry 1",
        "summon viper 2",
        "end",
        "?attack scout b",
        "?attack scout viper",
        "use sage",
        "?use sage",
        "attack sage b",
    ];
    assert_golden("siege-refusals", &refusals("ref-siege", patch, decks, &moves));
}

#[test]
fn clash_refusals() {
    let moves = [
        "?",
        "?plya a1",
        "?play",
        "?play a9",
        "?play b1",
        "?play smiht",
        "?play leech",
        "?summon a1",
        "?pass",
        "play Drowned King",
        "play diver",
        "?play a3",
        "play smith",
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
