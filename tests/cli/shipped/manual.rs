//! The manual's examples work as they are printed.

use super::items;
use super::markdown::{Block, game_folder, games, page};
use crate::sandbox::Sandbox;

#[track_caller]
fn assert_works(blocks: &[Block]) {
    let sandbox = game_folder(blocks);
    for problem in items(&sandbox.json("check")["problems"]) {
        // A set of two or three cards usually has a best one.
        assert!(problem["message"].as_str().unwrap().contains("in a first round"), "{problem}");
    }
    assert_eq!(sandbox.json("test")["passed"], blocks.iter().map(Block::test_count).sum::<usize>());
    for (arguments, shown) in blocks.iter().flat_map(Block::commands) {
        shown.split("…\n").fold(sandbox.run(arguments).succeeds(), |run, part| run.prints(part));
    }
}

#[test]
fn each_page_builds_a_working_set() {
    for name in ["rules.md", "cards.md", "language.md", "scripting.md", "cookbook.md", "review.md"] {
        games(name).iter().for_each(|blocks| assert_works(blocks));
    }
}

#[test]
fn each_recipe_has_a_test_and_works_alone() {
    let mut count = 0;
    for blocks in games("cookbook.md") {
        let (start, recipes) = blocks.split_first().unwrap();
        for recipe in recipes {
            assert_ne!(recipe.test_count(), 0, "no test in:\n{}", recipe.text);
            assert_works(&[start.clone(), recipe.clone()]);
            count += 1;
        }
    }
    assert!(count >= 20, "only {count} recipes were found");
}

fn recipes() -> Vec<Block> {
    games("cookbook.md").into_iter().flat_map(|blocks| blocks.into_iter().skip(1)).collect()
}

#[test]
fn each_recipe_is_a_few_short_lines() {
    for recipe in recipes() {
        let (definitions, text) = (recipe.definitions(), &recipe.text);
        assert!(definitions.lines().count() <= 8, "more than 8 lines before the tests of:\n{text}");
        assert!(text.lines().all(|line| line.chars().count() <= 120), "a line is too long in:\n{text}");
        let mut tables = text[definitions.len()..].lines().filter(|line| line.starts_with('['));
        assert!(tables.all(|line| line.starts_with("[test.")), "a definition follows the tests of:\n{text}");
    }
}

/// They are the language's yardstick: cards that designers know from other games.
#[test]
fn the_cookbook_has_thirty_classic_cards_and_only_one_needs_a_script() {
    let mut classics = Vec::from_iter(recipes().into_iter().filter_map(|recipe| Some((recipe.classic?, recipe))));
    classics.sort_by_key(|(number, _)| *number);
    assert_eq!(Vec::from_iter(classics.iter().map(|(number, _)| *number)), Vec::from_iter(1..=30));
    classics.retain(|(_, recipe)| ["code =", "script ="].iter().any(|key| recipe.definitions().contains(key)));
    assert!(classics.len() <= 1, "these have scripts: {:?}", Vec::from_iter(classics.iter().map(|it| it.0)));
}

#[test]
fn each_word_of_the_language_has_a_row_in_the_manual() {
    let schema = Sandbox::empty().run("schema").succeeds().json();
    let keys_of = |part: &str| &schema["definitions"][part]["properties"];
    let keys = |part: &str| Vec::from_iter(keys_of(part).as_object().unwrap().keys().cloned());
    let words = |part: &str, key: &str| {
        let mut choice = &keys_of(part)[key];
        while let Some(alternatives) = choice.get("anyOf") {
            choice = &alternatives[0];
        }
        Vec::from_iter(items(&choice["enum"]).iter().map(|word| word.as_str().unwrap().to_owned()))
    };
    // Many words have two meanings, as `summon` and `damage` do, so each is looked for under its own headings.
    let lists = [
        ("language.md", &["When a rule runs"][..], [words("rule", "on"), words("rule", "of")].concat()),
        ("language.md", &["Aiming"], words("rule", "to")),
        ("language.md", &["A rule", "Verbs"], keys("rule")),
        ("language.md", &["Conditions", "Numbers"], keys("card_tests")),
        ("language.md", &["Conditions", "Aiming"], keys("condition")),
        ("rules.md", &["Flags"], words("rule", "add_flag")),
    ];
    for (name, headings, list) in lists {
        let markdown = page(name);
        let sections = markdown.split("\n## ").filter(|text| headings.contains(&text.lines().next().unwrap()));
        let first_cells = sections.flat_map(str::lines).filter_map(|line| line.strip_prefix("| ")?.split('|').next());
        let spans = first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2));
        let named = Vec::from_iter(spans.filter_map(|span| span.split(' ').next()));
        assert!(!list.is_empty(), "the schema has no words for {headings:?}");
        for word in list {
            assert!(named.contains(&word.as_str()), "`{word}` has no row under {headings:?} in docs/{name}");
        }
    }
}
