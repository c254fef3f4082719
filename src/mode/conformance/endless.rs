//! What could go on for ever ends as a fault that names its cards, or at a limit.

use crate::battle::{EndReason, Move, Seat};
use crate::catalog::{Zone, limits};
use crate::content::testing::from_toml;
use crate::game::{Game, Hands, PlayError};
use crate::script;

/// Each side has an `imp` with these rules. Plays `moves`, and then the first legal move until the end.
fn play(mode: &str, rules: &str, moves: &[&str]) -> Result<Game, PlayError> {
    let (hp, size) = match mode {
        "clash" => ("", "deck = 1"),
        "field" => ("hp = 1000", "monsters = 1\nmagic = 0"),
        _ => ("hp = 1000\ncost = 0", "deck = 1\ndraws = 0"),
    };
    let catalog = from_toml(&format!(
        "[set]\nmode = '{mode}'\n[rules]\nmax_rounds = 30\n{size}\n[effect.mark]\n\
         [card.imp]\nkind = 'monster'\nattack = 0\n{hp}\nrules = [{rules}]"
    ));
    let (mut referee, deck) = (script::referee(&catalog), [catalog.cards.find("imp").unwrap()]);
    let mut game = Game::start(&mut referee, [&deck; 2], 0, Hands::Drawn)?;
    game.script(&mut referee, moves)?;
    while let Some(seat) = game.turn() {
        game.play(&mut referee, seat, game.legal(seat)[0])?;
    }
    Ok(game)
}

#[test]
fn an_endless_chain_is_a_fault_that_names_the_card() {
    for (mode, rules) in [
        ("field", "{ on = 'summon', add_hp = -1 }, { on = 'hurt', add_hp = 1 }, { on = 'healed', add_hp = -1 }"),
        ("field", "{ on = 'enter', withdraw = true }, { on = 'enter', summon = true }"),
        ("field", "{ on = 'enter', leave = true }, { on = 'died', revive = true }"),
        ("field", "{ on = 'after', strike = 'foe' }"),
        ("field", "{ on = 'before_attack', strike = 'target' }, { on = 'before_attack', cancel = true }"),
        ("field", "{ on = 'after', code = 'for turn in 0..500 { me.strike(foe); }' }"),
        ("siege", "{ on = 'enter', return_to_hand = true }, { on = 'enter', summon = true }"),
        ("siege", "{ on = 'enter', leave = true }, { on = 'died', revive = true }"),
        (
            "siege",
            "{ on = 'summon', to = 'player', add_hp = -1 }, { on = 'hurt', of = 'player', to = 'it', add_hp = 1 }, \
             { on = 'healed', of = 'player', to = 'it', add_hp = -1 }",
        ),
        ("siege", "{ on = 'summon', draw = 1 }, { on = 'empty_deck', draw = 1 }"),
        ("clash", "{ on = 'after', lasts = 99, code = 'for turn in 0..5000 { me.add_attack(1); }' }"),
        (
            "clash",
            "{ on = 'after', to = 'foe', take_control = true }, { on = 'captured', to = 'foes', take_control = true }",
        ),
    ] {
        let fault = play(mode, rules, &[]).err().unwrap_or_else(|| panic!("{rules} ended")).to_string();
        assert!(fault.contains("card `imp`") && fault.contains("the limit of"), "{rules}: {fault}");
    }
}

#[test]
fn auras_that_do_not_settle_are_a_fault_that_names_the_card() {
    for mode in ["clash", "field", "siege"] {
        for rules in [
            "{ on = 'aura', unless.me.effect = 'mark', grant = 'mark' }",
            "{ on = 'aura', stack = { mark = 1 } }, { on = 'aura', to = 'foes', stack = { mark = 'me.stacks.mark' } }",
        ] {
            let fault = play(mode, rules, &[]).err().unwrap_or_else(|| panic!("{rules} settled")).to_string();
            assert!(fault.contains("the auras of card `imp` do not settle"), "{rules}: {fault}");
        }
    }
}

#[test]
fn an_aura_that_feeds_on_the_hp_that_it_gives_is_a_fault() {
    for mode in ["field", "siege"] {
        let fault = play(mode, "{ on = 'aura', add_max_hp = 'me.hp' }", &["summon a1"]).err().expect("it settled");
        assert!(fault.to_string().contains("the auras of card `imp` do not settle"), "{fault}");
    }
}

#[test]
fn an_aura_sees_the_hp_that_another_gives_at_once() {
    let rules = "{ on = 'aura', add_max_hp = 5 }, { on = 'aura', if.me.hp.above = 1000, add_defense = 1 }";
    let game = play("field", rules, &["summon a1", "concede"]).unwrap();
    let told: Vec<String> = game.events(None).into_iter().map(|event| event.text).collect();
    let changes = ["its max hp + 5, now 1005", "its hp + 5, now 1005", "its defense + 1, now 1"];
    assert!(told[1..].iter().zip(changes).all(|(line, change)| line.ends_with(change)), "{told:?}");
}

#[test]
fn a_strike_that_cannot_be_fought_says_so() {
    let rules = "{ on = 'summon', strike = 'random-foe' }, { on = 'summon', add_flag = 'stunned' }";
    let game = play("field", rules, &["summon a1", "summon b1", "concede"]).unwrap();
    let is_told =
        |event: &crate::game::Event| event.text.ends_with("cannot fight that card now, so `strike` is dropped");
    assert_eq!(game.events(None).into_iter().filter(is_told).count(), 1);
}

#[test]
fn auras_do_not_feed_on_each_others_numbers() {
    let rules = "{ on = 'aura', add_attack = 5 }, { on = 'aura', to = 'foes', add_attack = 'me.attack' }";
    let state = play("clash", rules, &[]).unwrap().state(None);
    assert!(state.cards.values().all(|card| card.attack == Some(5)), "{state:?}");
}

#[test]
fn endless_tokens_stop_at_the_limits() {
    let count = |game: &Game, fits: &dyn Fn(Zone) -> bool| {
        game.state(None).cards.iter().filter(|(slot, card)| slot.origin() == Seat::A && fits(card.zone)).count()
    };
    let crowded = play("field", "{ on = 'enter', spawn = 'imp' }", &[]).unwrap();
    assert_eq!(count(&crowded, &|zone| zone == Zone::Field), limits::FIELD_MONSTERS);
    for (mode, rules) in [
        ("field", "{ on = 'enter', leave = true }, { on = 'died', spawn = 'imp' }"),
        ("siege", "{ on = 'summon', leave = true }, { on = 'died', spawn_in_hand = 'imp' }"),
        ("clash", "{ on = 'turn_start', spawn_copy = 'me' }"),
    ] {
        assert_eq!(count(&play(mode, rules, &[]).unwrap(), &|_| true), limits::CARDS_OF_A_SIDE, "{rules}");
    }
}

#[test]
fn endless_extra_turns_stop_at_the_round_limit() {
    let game = play("field", "{ on = 'turn_end', code = 'for turn in 0..300 { me.extra_turn(); }' }", &[]).unwrap();
    assert_eq!((game.ending().unwrap().reason, game.moves().len()), (EndReason::RoundLimit, 30));
    assert_eq!(game.state(None).cards.values().filter(|card| card.zone == Zone::Field).count(), 1);
}

#[test]
fn a_turn_without_end_stops_at_the_limit_of_moves() {
    for rules in [
        "{ on = 'summon', return_to_hand = true }",
        "{ on = 'after', extra_attack = true }, { on = 'aura', add_flag = 'ready' }",
    ] {
        let game = play("siege", rules, &[]).unwrap();
        let turns = Vec::from_iter(game.moves().split_inclusive(|&made| made == Move::END).map(<[Move]>::len));
        assert_eq!(turns, [usize::from(limits::MOVES_IN_A_TURN) + 1; 30], "{rules}");
        assert_eq!(game.ending().unwrap().reason, EndReason::RoundLimit);
    }
}

#[test]
fn a_dying_monster_that_changes_sides_does_not_fall_twice() {
    let rules = "{ on = 'after', leave = true }, { on = 'death', to = 'foes', take_control = true }";
    let game = play("field", rules, &["summon a1", "summon b1", "attack a1 b1"]).unwrap();
    assert_eq!(game.ending().unwrap().reason, EndReason::NoMonsters);
}
