use proptest::prelude::*;

use super::*;

fn single(value: &str) -> Option<Written> {
    Some(Written::Single(value.to_owned()))
}

fn list(items: &[&str]) -> Option<Written> {
    Some(Written::List(items.iter().map(|&item| item.to_owned()).collect()))
}

fn set(text: &str, key: &str, value: Option<Written>) -> String {
    set_key(text, "card", &[key], &HashMap::from([("imp".to_owned(), value)])).unwrap()
}

#[test]
fn a_section_keeps_its_comments_and_spacing() {
    let text = "# Imps\n[card.Imp] # small\n  attack   = 5 # weak\n  hp = 3 # frail\n\n# Next\n[card.ox]\nattack = 5\n";
    assert_eq!(set(text, "attack", single("6")), text.replacen("5", "6", 1));
    assert_eq!(set(text, "price", single("2")), text.replace("# frail\n", "# frail\n  price = 2\n"));
    assert_eq!(set(text, "hp", None), text.replace("hp = 3 ", ""));
}

#[test]
fn an_inline_table_stays_on_its_line() {
    let text = "[card]\nimp = { attack = 5, hp = 3 } # small\n";
    assert_eq!(set(text, "price", single("2")), "[card]\nimp = { attack = 5, hp = 3, price = 2 } # small\n");
    assert_eq!(set(text, "attack", None), "[card]\nimp = { hp = 3 } # small\n");
    assert_eq!(set(text, "hp", None), "[card]\nimp = { attack = 5 } # small\n");
}

#[test]
fn a_table_is_changed_key_by_key_or_replaced_in_every_form() {
    let pairs = || Some(Written::Table([("b", "5"), ("c", "6")].map(|(key, value)| (key.into(), value.into())).into()));
    let meaning = |text: &str| toml::from_str::<toml::Table>(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    for text in [
        "[card.imp]\nhp = 3\nn = { a = 1, b = 2 }\n",
        "[card.imp]\nn.a = 1\nhp = 3\nn.b = 2\n",
        "[card.imp]\nhp = 3\nn.a = 1\n",
        "[card.imp]\nhp = 3\n[card.imp.n]\na = 1\nb = 2\n",
        "[card.imp]\nhp = 3\n[card.imp.n]\na = 1\n",
        "card.imp = { hp = 3, n.a = 1, n.b = 2 }",
        "card.imp = { n.a = 1, hp = 3, n.d = 2 }",
        "card.imp = { hp = 3, n = { a = 1 } }",
        "card.imp.n.b = 1\ncard.imp.hp = 3\ncard.imp.n.a = 1\n",
    ] {
        for (value, n) in [(pairs(), ", n = { b = 5, c = 6 }"), (single("7"), ", n = 7"), (None, "")] {
            assert_eq!(meaning(&set(text, "n", value)), meaning(&format!("card.imp = {{ hp = 3{n} }}")), "{text}");
        }
    }
}

#[test]
fn dotted_keys_stay_interleaved() {
    let text = "[card]\r\nimp.attack = 5\r\nox.attack = 9\r\nimp.hp = 3\r\nox.hp = 8";
    assert_eq!(set(text, "price", single("2")), text.replace("3\r\n", "3\r\nimp.price = 2\r\n"));
    assert_eq!(set(text, "attack", None), text.replace("imp.attack = 5\r\n", ""));
}

#[test]
fn list_items_keep_their_comments() {
    let text = "[card.imp]\neffects = [\n  'a', # one\n  'b', # two\n  'c' # three\n]\n";
    assert_eq!(set(text, "effects", list(&["'a'", "'c'"])), text.replace("'b', ", ""));
    assert_eq!(set(text, "effects", list(&["'a'", "'x'", "'c'"])), text.replace("'b'", "'x'"));
    let longer = set(text, "effects", list(&["'a'", "'b'", "'c'", "'d'"]));
    assert_eq!(longer, text.replace("'c' # three", "'c', # three\n  'd'"));
}

#[test]
fn a_new_entry_takes_the_style_of_the_last() {
    let add = |text| {
        let settings = ["attack", "hp"].map(|key| Setting(key, Written::Single("1".into())));
        add_entries(text, "card", &[("big ox", settings.to_vec())]).unwrap()
    };
    assert_eq!(add(""), "[card.\"big ox\"]\nattack = 1\nhp = 1\n");
    assert_eq!(add("[card.imp]\nhp = 3"), "[card.imp]\nhp = 3\n\n[card.\"big ox\"]\nattack = 1\nhp = 1\n");
    assert_eq!(
        add("[card]\nimp = { hp = 3 } # small\n[deck]\n"),
        "[card]\nimp = { hp = 3 } # small\n\"big ox\" = { attack = 1, hp = 1 }\n[deck]\n"
    );
    assert_eq!(add("card.imp.hp = 3\n"), "card.imp.hp = 3\ncard.\"big ox\".attack = 1\ncard.\"big ox\".hp = 1\n");
}

/// The same two cards in every style, with `#1` and `#2` as comments.
const STYLES: [&str; 9] = [
    "[card.imp] #1\nkind = 0\nhp = 3 #2\nrules = [{ a = 1 }, { a = 2 }]\n[card.ox]\nhp = 8",
    "[card] #1\nimp = { kind = 0, hp = 3, rules = [{ a = 1 }, { a = 2 }] } #2\nox = { hp = 8 }\n",
    "[card]\nimp.kind = 0 #1\nimp . hp = 3\nox.hp = 8\n'imp'.rules = [{ a = 1 }, #2\n{ a = 2 }]",
    "card.imp.kind = 0\ncard.imp.hp = 3 #1\ncard.imp.rules = [{ a = 1 }, { a = 2 },] #2\ncard.ox.hp = 8\n",
    "card = { imp = { kind = 0, rules = [{ a = 1 }, { a = 2 }], hp = 3 }, ox = { hp = 8 } } #1 #2\n",
    "card = { imp.kind = 0, imp.rules = [{ a = 1 }, { a = 2 }], ox.hp = 8, imp.hp = 3 } #1 #2\n",
    "[card]\nimp = {\n  kind = 0,\n  rules = [\n    { a = 1 } #1\n    , { a = 2 },\n  ],\n  hp = 3 #2\n}\nox = { hp = 8 }",
    "[card.imp]\nkind = 0\nhp = 3\n[[card.imp.rules]] #1\na = 1 #2\n[[card.imp.rules]]\na = 2\n[card.ox]\nhp = 8",
    "[card.ox]\r\nhp = 8 #1\r\n[card.imp]\r\nkind = 0\r\nrules = [\r\n{ a = 1 },\r\n{ a = 2 } #2\r\n]\r\nhp = 3\r\n",
];

fn any_edit() -> impl Strategy<Value = (&'static str, Option<Written>)> {
    let number = prop::option::of((0..9).prop_map(|n: i32| Written::Single(n.to_string())));
    let rules = prop::collection::vec((1..4).prop_map(|n: i32| format!("{{ a = {n} }}")), 1..5);
    prop_oneof![
        (prop::sample::select(&["hp", "price"][..]), number),
        (Just("rules"), prop::option::of(rules.prop_map(Written::List)))
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(600) })]

    #[test]
    fn edits_in_any_style_mean_what_they_say(
        style in prop::sample::select(&STYLES[..]),
        edits in prop::collection::vec(any_edit(), 1..6),
    ) {
        let (mut text, mut expected) = (style.to_owned(), style.parse::<toml::Table>().unwrap());
        for (key, value) in edits {
            let imp = expected["card"]["imp"].as_table_mut().unwrap();
            match &value {
                Some(value) => imp.insert(key.to_owned(), value.to_string().parse().unwrap()),
                None => imp.remove(key),
            };
            text = set(&text, key, value);
        }
        text = add_entries(&text, "card", &[("elk", vec![Setting("hp", Written::Single("2".into()))])]).unwrap();
        expected["card"].as_table_mut().unwrap().insert("elk".into(), "{ hp = 2 }".parse().unwrap());

        let mut found = text.parse::<toml::Table>().unwrap();
        found["card"]["imp"].as_table_mut().unwrap().retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        prop_assert_eq!(found, expected, "{}", text);
        prop_assert!(text.contains("#1") && text.contains("#2"), "{}", text);
        let crlf_breaks = if style.contains('\r') { text.matches('\n').count() } else { 0 };
        prop_assert_eq!(text.matches('\r').count(), crlf_breaks);
    }
}
