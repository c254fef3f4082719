//! Which scripts are compiled. That each compiled run is Rhai's own, the referee confirms in all unit tests.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use crate::battle::{Battle, BySeat, Fault, Hands, Interpreter, Machine, Referee, ScriptError, Unlogged};
use crate::catalog::{Catalog, Id, ScriptId};
use crate::content::testing::{fixture, from_toml};
use crate::content::{Folder, load};
use crate::rng::Rng;
use crate::script::host::Host;
use crate::script::{obstacle, rulebook};

/// Counts its runs.
struct Counted(Host, Rc<Cell<u32>>);

impl Interpreter for Counted {
    fn run(&mut self, script: ScriptId, battle: &Battle, machine: &mut Machine) -> Result<Option<u32>, ScriptError> {
        self.1.update(|count| count + 1);
        self.0.run(script, battle, machine)
    }
}

/// A set in which `code` is a rule of every card, if it loads.
fn set_with(code: &str) -> Option<Arc<Catalog>> {
    let text = format!(
        r#"set = {{ name = "Test", mode = "clash" }}
        rules = {{ deck = 3, hand = 1, max_rounds = 8 }}
        element = {{ fire.strong = ["grass"], grass = {{}} }}
        race.elf = {{}}
        effect = {{ mark = {{ amount = 2 }}, probe = {{ amount = 3, rules = [{{ on = "after", code = '''
            let x = foe.attack - me.attack; let y = battle.roll(9) - 5; {code}''' }}] }} }}
        card.archer = {{ kind = "monster", race = "elf", element = "grass", attack = 21, effects = ["probe"] }}
        card.bolt = {{ kind = "magic", element = "fire", attack = 18, effects = ["probe", "mark"] }}
        card.imp = {{ kind = "monster", element = "fire", attack = 24, effects = [{{ probe = 5 }}] }}"#
    );
    load(&Folder::in_memory([("cards/test/set.toml".to_owned(), text)]), "test", &[]).ok().map(Arc::new)
}

/// Plays battles with decks of `size` cards. Gives the share of the script's runs that did not need Rhai.
fn compiled_share(catalog: &Arc<Catalog>, size: usize) -> Result<f64, Fault> {
    let (rulebook, runs) = (rulebook(catalog), Rc::new(Cell::new(0)));
    let mut referee = Referee::new(&rulebook, Box::new(Counted(Host::new(&rulebook), runs.clone())));
    let (mut battle, mut rng) = (Battle::default(), Rng::new(1));
    let deck: Vec<_> = catalog.cards.ids().cycle().take(size).collect();
    for _ in 0..12 {
        let seeds = BySeat::new(|_| rng.word());
        battle.start(&mut referee, BySeat([&deck[..]; 2]), seeds, Hands::Drawn, &mut Unlogged)?;
        battle.play_out(&mut referee, &mut BySeat::new(|_| rng.fork()), &mut Unlogged)?;
    }
    Ok(f64::from(referee.confirmed_runs()) / f64::from(runs.get()))
}

const COMMON: &[&str] = &[
    "me.add_attack(x / 2 - y * 3 % 4 + -battle.round + 2 ** abs(y) + (x & 5 | y ^ 3))",
    "me.add_attack(min(amount, foe.damage) + max(battle.excess, amount) + x.min(y) + min(battle.roll(4), me.damage))",
    "me.scale_attack(0.5 + abs(y) / 4.0); foe.scale_attack(1); me.carry(-(x * 0.7) + max(1.5, y) - min(y, 0.5).abs())",
    "me.carry(floor(x * 0.3) + ceiling(y / 2.0) + round(1.5 * y) + to_int(to_float(x) / 3) + round(y))",
    "if x > y && !(y == 0) || x <= 1 { me.carry(7) } else if x >= y { foe.carry(1); } else {}",
    "if (x < 0) == (y != 0) { return; } me.carry(1); return 3;",
    "const STEP = 2; let x = x + 1; x += y; x -= STEP; x *= 2; x /= 3; x %= 9; x = x + 1; { let x = 1; } me.carry(x)",
    "x += { x = 4; 1 }; me.carry(min(x, { x = 2; 9 }) + x)",
    "let z = if y > 0 { 1 } else { 2 }; let w = 0.5; w *= z; me.carry(w * 10)",
    "for n in 0..3 { if n == y { break; } me.carry(n); } for n in y..=2 { if n == 0 { continue; } me.carry(n); }",
    "while y > -4 { y -= 1; me.add_attack(1) } loop { y += 2; if y > 3 { break; } }",
    "for (card, place) in allies + foes { if card != me && card.race == me.race { card.add_attack(place); } }",
    "allies[0].add_attack(foes[-1].attack); foes[battle.roll(foes.len) - 1].carry(battle.roll(3))",
    "let order = [1, 0]; me.carry([x, y][order[y & 1]] + [4, 5][1] + order[0] + [y, 2].len() + len(foes))",
    "let seen = []; for card in foes { if card.id !in seen { seen.push(card.id); } } me.carry(seen.len)",
    "let a = [1]; let b = a; a.push(2); push(b, y); b = b + a; me.carry(b.index_of(2) + a[-1] + b[1])",
    "const TWO = [1, 2]; let a = TWO; a.push(y); for n in a { a.push(n); } let c = allies[0]; c = foe; c.carry(a.len)",
    "if foe in allies || allies.contains(foe) || foes.is_empty || foe.element in [\"fire\"] { me.carry(1) }",
    "if y in 0..3 || x in y..=amount || y !in -2..2 { me.carry(1) }",
    "me.carry(switch y { 0 | 1 => 5, 2..4 => 2, -99..=-3 => 1, _ => 0 })",
    "switch foe.element { \"fire\" => me.set_element(\"Grass\"), \"grass\" => { return; } } switch me.race { \"elf\" => foe.carry(1) } me.set_element(foe.element)",
    "if battle.result == \"won\" && foe.kind != \"magic\" && me.name != foe.name { foe.leave() }",
    "for id in [\"mark\"] { me.stack(id, y); if me.has_effect(id) { foe.stack(id, me.stacks(id) * 0.5) } }",
    "foe.grant(\"mark\"); me.remove_effect(\"mark\"); add_attack(me, y); add_attack(foes[0], foe.attack % 2)",
    "fn lead(a, b) { if a.attack < b { return 0; } twice(a.attack - b) } fn twice(n) { n * 2 } fn idle(n) {}
     me.carry(lead(foe, y) + lead(foes[0], battle.roll(30))); idle(amount)",
    "fn sum(a, b) { a + b + amount } let amount = 1; me.carry(sum(amount, battle.round))",
    "foe.set_element(if y > 0 { \"\" } else { \"fire\" }); me.set_element(foe.element); if y > 3 { me.set_element(\"\") }",
    "if y > 99 { throw \"never\"; }",
];

#[test]
fn the_common_language_is_compiled() {
    for code in COMMON {
        for size in [3, 50] {
            let share = compiled_share(&set_with(code).unwrap(), size).unwrap();
            assert!(share > 0.8, "{share} of the runs of {code}");
        }
    }
}

/// Swaps a value or an operator for another, which tries each part of the language with odd types and numbers.
fn mutated(code: &str, rng: &mut Rng) -> String {
    const VALUES: &str = "x y me foe 0 1 2 3 9 0.5 amount allies foes true a n battle () [] [x] [[1]] \"fire\" -1 1e300 \
        9223372036854775807 me.attack foe.race battle.roll(2) allies[0] foes.len (0..2) {x=1;x} (0.0/0.0)";
    const OPERATORS: &str = "+ - * / % ** & | == != < <= >= && || in !in = += *= ..";
    let mut places = Vec::new();
    for choices in [VALUES, OPERATORS].map(|words| Vec::from_iter(words.split_whitespace())) {
        for &word in &choices {
            let is_whole = |&(at, _): &(usize, &str)| {
                code[..at].ends_with([' ', '(', '['])
                    && code[at + word.len()..].starts_with([' ', ')', ']', ',', ';', '.'])
            };
            let others = code.match_indices(word).filter(is_whole);
            places.extend(others.map(|(at, _)| (at..at + word.len(), choices[rng.below(choices.len())])));
        }
    }
    let (mut code, (place, word)) = (code.to_owned(), places.swap_remove(rng.below(places.len())));
    code.replace_range(place, word);
    code
}

#[test]
fn an_odd_script_runs_as_in_rhai_or_not_at_all() {
    let (mut rng, mut compiled) = (Rng::new(1), 0);
    for code in COMMON.repeat(40) {
        let code = mutated(code, &mut rng);
        compiled +=
            usize::from(set_with(&code).is_some_and(|set| compiled_share(&set, 3).is_ok_and(|share| share > 0.0)));
    }
    assert!(compiled > 100, "{compiled}");
}

/// The referee also confirms the operations, which such a loop pays in advance for the monsters that it leaves out.
#[test]
fn a_loop_that_passes_over_monsters_runs_as_in_rhai() {
    for body in [
        "if each.is_active { each.add_hp(-1); }",
        "if me != each { each.add_attack(1); }",
        "if each != me && each.is_active && each.hp > 20 { each.add_hp(-2); }",
        "if each.is_active && each != me { for other in foes { if other.is_active { other.add_hp(-1); } } }",
        "if each.is_active { each.add_hp(-1); } me.carry(1);",
        "if each.is_active { each.add_hp(-1); } else { me.carry(1); }",
        "if each.is_active { if each.hp < 25 { break; } each.add_hp(-1); }",
        "if each != me { if each.hp < 25 { return; } each.add_hp(-1); }",
        "if each.is_active { allies[-1].withdraw(); foes[-1].summon(); each.add_hp(-1); }",
        "while each.is_active { if each.hp < 28 { break; } each.add_hp(-1); }",
    ] {
        let code = format!("for each in allies {{ {body} }} for each in foes {{ {body} }}");
        let catalog = from_toml(&format!(
            r#"set = {{ name = "Test", mode = "field" }}
            rules = {{ monsters = 1, magic = 1, max_rounds = 30 }}
            card.imp = {{ kind = "monster", attack = 9, hp = 30, rules = [{{ on = "turn_end", code = "{code}" }}] }}
            card.ogre = {{ kind = "monster", attack = 12, hp = 40 }}
            card.hex = {{ kind = "magic", target = "none", code = "{code}" }}"#
        ));
        assert_eq!(compiled_share(&catalog, 6).unwrap(), 1.0, "{body}");
    }
}

/// Rhai reads it from a copy of the battle, and compiled code mostly works it out.
#[test]
fn hp_is_read_back_as_in_rhai() {
    let read_back = "each.carry(each.hp); if each.is_dead { each.carry(1); }";
    for changes in [
        "each.add_hp(-7);",
        "each.add_hp(-99); each.add_hp(5);",
        "each.add_hp(99); each.add_hp(-5);",
        "each.add_hp(-3); foes[0].add_hp(-4); each.add_attack(1); each.stack('mark', 1);",
        "each.add_max_hp(-9); each.add_hp(-2);",
        "each.set_hp(4); each.add_hp(-2);",
        "battle.lasts(2); each.add_max_hp(6); each.add_hp(9);",
        "each.add_hp(-3); each.transform('ogre');",
    ] {
        let code = format!("for each in allies + foes {{ {changes} {read_back} }}").replace('\'', "\"");
        let catalog = from_toml(&format!(
            "set.mode = 'field'
            rules = {{ monsters = 2, magic = 1, max_rounds = 30 }}
            effect.mark = {{}}
            card.imp = {{ kind = 'monster', attack = 9, hp = 30, rules = [{{ on = 'turn_end', code = '{code}' }}] }}
            card.ogre = {{ kind = 'monster', attack = 12, hp = 40, rules = [{{ on = 'aura', to = 'allies', add_max_hp = 5 }}] }}
            card.rat = {{ kind = 'monster', attack = 5, hp = 20 }}
            card.hex = {{ kind = 'magic', target = 'none', code = '{code}' }}"
        ));
        assert_eq!(compiled_share(&catalog, 4), Ok(1.0), "{changes}");
    }
}

#[test]
fn links_after_a_list_of_cards_are_compiled() {
    for code in [
        "me.carry(player.hand.len + opponent.deck.len())",
        "if player.hand.is_empty || player.used.is_empty() { me.carry(1) }",
        "if !player.hand.is_empty { player.hand[battle.roll(1) - 1].is_ally; player.hand[0].discard(); }",
        "me.carry(me.neighbours.index_of(foe) + allies[0].neighbours.len().abs()); foe.neighbours.contains(me)",
        "if me.neighbours.len > 0 { me.neighbours[0].add_hp(me.neighbours[0].attack + me.neighbours[0].neighbours.len()) }",
    ] {
        let catalog = from_toml(&format!(
            "set.mode = 'field'
            rules = {{ monsters = 2, magic = 2, hand = 1, max_rounds = 30 }}
            effect.probe.rules = [{{ on = 'after', code = '{code}' }}]
            card.a = {{ kind = 'monster', hp = 30, attack = 9, effects = ['probe'] }}
            card.b = {{ kind = 'magic', rules = [{{ carry = 1 }}] }}"
        ));
        assert_eq!(compiled_share(&catalog, 4), Ok(1.0), "{code}");
    }
}

#[test]
fn the_rest_is_left_to_rhai() {
    for code in [
        "print(x)",
        "me.carry((y << 1) + me.attack.abs())",
        "me.carry(`${x}`.len + #{ y: y }.y)",
        "let z = 1; z = \"one\";",
        "let z = if y > 0 { 1 } else { 2.5 }; me.carry(z)",
        "if x * 0.1 < 0.3 { me.carry(1) }",
        "for item in [1, \"two\"] { me.carry(1) }",
        "for n in 0..9 { me.carry(1 + if n == y { break; } else { 1 }) }",
        "fn down(n) { if n > 0 { down(n - 1) } else { 0 } } me.carry(down(y))",
        "switch y { 1 if x > 0 => me.carry(1) }",
        "let long = []; for n in 0..40 { long.push(n); } me.carry(long.len)",
    ] {
        assert_eq!(compiled_share(&set_with(code).unwrap(), 3), Ok(0.0), "{code}");
    }
}

#[test]
fn a_fault_is_worded_by_rhai() {
    for (code, reason) in [
        ("me.carry(100 / y)", "Division by zero"),
        ("me.carry(4611686018427387904 * max(y, 1))", "overflow"),
        ("allies[battle.round].carry(1)", "out of bounds"),
        ("me.carry(battle.roll(y + 4))", "a die has 1 to"),
        ("while battle.round > 2 { x += 1; }", "50,000 operations"),
        ("if battle.round > 2 { me.grant(foe.element) }", "no effect"),
    ] {
        let fault = compiled_share(&set_with(code).unwrap(), 3).unwrap_err();
        assert!(fault.reason.contains(reason), "{code}: {fault}");
    }
}

#[test]
fn every_shipped_and_frozen_script_is_compiled() {
    let shipped = ["clash", "field"].map(|id| load(&Folder::embedded(), id, &[]).unwrap().into());
    for catalog in shipped.into_iter().chain(["ref-clash", "ref-field"].map(fixture)) {
        for (index, script) in catalog.scripts.iter().enumerate() {
            assert_eq!(obstacle(&catalog, ScriptId::from_index(index)), None, "{}", script.file);
        }
    }
}
