use super::summary;
use crate::content::testing::{fixtures, patched_fixture};
use crate::content::{Draft, Patch};

fn with(arguments: &[&str]) -> Draft {
    let patches: Vec<Patch> =
        arguments.iter().map(|argument| Patch::from_argument(argument, Default::default()).unwrap()).collect();
    Draft::read(&fixtures(), "ref-clash").patched(&patches)
}

#[test]
fn paths_match_ids_names_and_synonyms() {
    let catalog = with(&[
        "card.EmberWhelp.damage=31",
        "card.ember_whelp.name=Little Spark",
        "card.little-spark.element=water",
        "card.leech.code='me.leave();'",
    ]);
    let catalog = catalog.catalog().unwrap();
    let [whelp, leech] = ["ember-whelp", "leech"].map(|id| &catalog.cards[catalog.cards.find(id).unwrap()]);
    assert_eq!((whelp.attack, whelp.element, whelp.effects.len()), (31, catalog.elements.find("water"), 2));
    assert_eq!(catalog.script(leech.script.unwrap().0).source, "me.leave();");
}

#[test]
fn lists_are_replaced_ids_added_and_entries_removed() {
    let patch = "card.ember-whelp = { effects = ['undead'], race.remove = true }\ncard.last-torch.remove = true\n\
                 card.imp = { kind = 'monster', element = 'fire', attack = 1 }";
    let catalog = patched_fixture("ref-clash", patch);
    let whelp = &catalog.cards[catalog.cards.find("ember-whelp").unwrap()];
    assert_eq!((whelp.effects.len(), whelp.race), (1, None));
    assert!(catalog.cards.find("imp").is_some() && catalog.cards.find("last-torch").is_none());
}

#[test]
fn the_result_is_checked_and_slips_are_named() {
    let cases = [
        ("card.smth.attack=1", "no card `smth` to change, and a new card needs a `kind`; did you mean `smith`?"),
        ("card.smith.atack=1", "did you mean `attack`?"),
        ("card.smith={attack=1,damage=2}", "has both"),
        ("card.smth.remove=true", "no `smth` to remove; did you mean `smith`?"),
        ("card.smith.remove=true", "['smith'] unknown card"),
        ("effect.bufff.amount=1", "adds a new effect `bufff`; did you mean `buff`?"),
        ("cards.smith.attack=1", "did you mean `card`?"),
    ];
    for (patch, said) in cases {
        let summary = summary(&with(&[patch]).inspect().problems).replace('"', "'");
        assert!(summary.contains(said) && summary.lines().count() == 1, "{patch} gave\n{summary}");
    }
}

#[test]
fn options_keep_their_order_and_merge_like_cards() {
    let card = "card.x = { kind = 'magic', numbers = { bite = 3, turns = 2 }, options = { \
                zap = { script = 'heal.rhai', target = 'ally' }, mend = { rules = [{ draw = 'bite' }] } } }";
    let changes = ["card.x.options.a.name = 'New'", "card.x.options.zap.code = '1'", "card.x.numbers.bite = 4"];
    let patches: Vec<_> = [card].iter().chain(&changes).map(|text| Patch::parse("patch", text).unwrap()).collect();
    let catalog = Draft::read(&fixtures(), "ref-field").patched(&patches).catalog().unwrap();
    let card = &catalog.cards[catalog.cards.find("x").unwrap()];
    assert_eq!(Vec::from_iter(card.options.iter().map(|option| &option.id)), ["zap", "mend", "a"]);
    assert_eq!(card.numbers.0, [("bite".to_owned(), 4), ("turns".to_owned(), 2)]);
}
