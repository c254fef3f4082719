//! The manual's examples work as they are printed.

use super::items;
use super::markdown::{Block, game_folder, games};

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
    for page in ["rules.md", "cards.md", "scripting.md", "cookbook.md"] {
        games(page).iter().for_each(|blocks| assert_works(blocks));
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
