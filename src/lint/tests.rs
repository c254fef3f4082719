use super::check_set;
use crate::content::testing::fixtures;
use crate::content::{Draft, Patch, Severity};

/// What `check` says of a frozen set with a patch: each problem's severity, marked text and message.
fn said(set: &str, patch: &str) -> Vec<String> {
    let draft = Draft::read(&fixtures(), set).patched(&[Patch::parse("patch", patch).unwrap()]);
    let problems = check_set(&draft).into_iter().filter(|it| it.severity != Severity::Note);
    problems.map(|it| format!("{:?} [{}] {}", it.severity, it.place.text(), it.message)).collect()
}

#[track_caller]
fn assert_each(set: &str, cases: &[(&str, &str)]) {
    for (patch, start) in cases {
        let said = said(set, patch);
        assert!(matches!(&said[..], [one] if one.starts_with(start)), "{patch}\ngave {said:#?}");
    }
}

#[test]
fn each_doubtful_design_gets_its_warning() {
    let in_clash = [
        ("card.smith.name = 'Smiht'", "Warning [smith] the id `smith` is one letter off"),
        ("card.smith.name = ' '", "Warning [' '] card `smith` has an empty name"),
        ("element.plasma = {}", "Warning [plasma] element `plasma` is unused"),
        ("effect.echo.rules = [{ on = 'after', grant = 'echo' }]", "Warning [echo] effect `echo` is unused"),
        ("card.smith.image = 'art/smith.png'", "Warning ['art/smith.png'] the image `art/smith.png` does not exist"),
        ("element.fire.weak = ['water', 'grass']", "Warning ['grass'] the chart contradicts itself"),
        (
            "rules.deck = 30\ndeck = { horde.remove = true, tide.remove = true, drakes.remove = true, \
          order.remove = true, tricks.remove = true, plain.remove = true }",
            "Warning [mode] a random deck needs 30",
        ),
        ("card.militia.attack = 500", "Warning [militia] no card in the set can beat `militia`"),
    ];
    assert_each("ref-clash", &in_clash);
    let in_field = [
        ("effect.thorns.rules = [{ on = 'damage', add_damage = 'amount' }]", "Warning [{ on = 'damage', add_damage"),
        (
            "effect.thorns.rules = [{ on = 'damage', code = 'me.add_damage(amount);' }]",
            "Warning [{ on = 'damage', code",
        ),
        ("card.sap.position = 4", "Warning [4] card `sap` can never be cast"),
        ("rules.weak = 1.2", "Warning [1.2] the chart contradicts itself"),
    ];
    assert_each("ref-field", &in_field);
}

#[test]
fn an_amount_needs_a_reader() {
    let unread = [
        ("card.smith.amount = 5", "Warning [5] nothing reads the `amount` of card `smith`"),
        (
            "card.smith = { amount = 5, description = '{amount}', rules = [{ on = 'after', carry = 'excess' }] }",
            "Warning [5] nothing reads the `amount` of card `smith`",
        ),
        ("card.leech.code = 'print(\"amount\"); // amount'", "Warning [6] nothing reads the `amount` of card `leech`"),
        ("effect.undead.amount = 2", "Warning [2] nothing reads the `amount` of effect `undead`"),
        ("card.smith.effects = ['buff', { undead = 2 }]", "Warning [{ undead = 2 }] nothing reads the amount that"),
    ];
    assert_each("ref-clash", &unread);
    for read in [
        "card.smith.amount = 0",
        "card.smith = { amount = 5, rules = [{ on = 'after', carry = '-amount' }] }",
        "card.leech.code = 'fn take() { let amount = amount * 2; amount } me.carry(take());'",
        "effect.undead.amount = 2\ncard.smith.rules = [{ on = 'after', stack = { undead = -1 } }]",
        "effect.undead.amount = 2\ncard.mirror-image.code = 'me.carry(stacks(foe, \"Undead\"));'",
        "effect.undead.amount = 2\ncard.mirror-image.code = 'for id in [\"undead\"] { me.carry(foe.stacks(id)); }'",
    ] {
        assert_eq!(said("ref-clash", read), [""; 0], "{read}");
    }
}

#[test]
fn an_error_elsewhere_hides_no_warning_about_one_definition() {
    let patch = "card.sap = { amount = 'x', image = 'gone.png' }\nelement.fire = { strong = ['fire'], weak = ['fire'] }
        effect.thorns.rules = [{ on = 'damage', add_damage = 1 }]";
    let said = said("ref-field", patch);
    let starts = ["Error ['x']", "Warning ['gone.png']", "Warning ['fire'] the chart", "Warning [{ on = 'damage'"];
    assert!(said.len() == 4 && said.iter().zip(starts).all(|(said, start)| said.starts_with(start)), "{said:#?}");
}

#[test]
fn what_only_a_script_or_the_dice_bring_about_counts() {
    assert_eq!(said("ref-field", ""), [""; 0]);
    assert_eq!(
        said("ref-clash", "element.plasma = {}\ncard.mirror-image.code = 'foe.set_element(\"Plasma\");'"),
        [""; 0]
    );
    assert_eq!(said("ref-clash", "card.militia.attack = 500\ncard.lucky-dice.amount = 100"), [""; 0]);
}

#[test]
fn trial_games_find_faults_once() {
    let cases = [
        (
            "card.leech.code = '''\nlet x = 0;\n  me.carry(amount / x);'''",
            "Error [me.carry(amount / x);'''] card `leech` failed in a trial",
        ),
        ("card.leech.code = 'me.add_damage(amount);'", "Error [add_damage] `add_damage` only works"),
        ("effect.on-fire.rules = [{ on = 'after', code = 'loop {}' }]", "Error ['loop {}']"),
    ];
    assert_each("ref-clash", &cases);
}

#[test]
fn a_test_is_checked_for_names_but_not_for_numbers() {
    let test = |keys: &str| format!("[test.t]\na = ['smith']\nb = ['diver']\n{keys}");
    let cases = [
        (&*test("moves = ['paly a1']\nexpect.rounds = 1"), "Error ['paly a1'] unknown move"),
        (&test("moves = ['play a2']\nexpect.rounds = 1"), "Error ['play a2']"),
        (&test("expect.cards.b2.attack = 1"), "Error [1] this test has no slot `b2`"),
        (&test("expect.cards.a1.effects = ['bufff']"), "Error ['bufff'] unknown effect"),
        (&test("expect.winer = 'a'"), "Error [winer] unknown key"),
        (&test("patch.card.smith.atack = 1\nexpect.rounds = 0"), "Error [atack] unknown key"),
        (&test(""), "Warning [t] test `t` expects nothing"),
    ];
    assert_each("ref-clash", &cases);
    assert_eq!(said("ref-clash", &test("moves = ['play Smith', 'play b1', 'play b1']\nexpect.rounds = 9")), [""; 0]);
}
