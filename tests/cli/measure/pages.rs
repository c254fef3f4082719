use super::{items, number};
use crate::sandbox::Sandbox;

#[test]
fn each_page_stands_alone_with_its_three_charts_and_the_reports_figures() {
    for set in ["ref-clash", "ref-field"] {
        let sandbox = Sandbox::with_set(set);
        for (command, list, key) in [
            ("sim --games 60", "standings", "score"),
            ("sim random --games 1", "standings", "score"),
            ("balance --games 400", "cards", "score"),
            ("compare rules.hand=1 --games 60", "standings", "after"),
        ] {
            let report = sandbox.json(&format!("{command} --players random --seed 1 --html page.html"));
            let page = sandbox.read("page.html");
            for part in ["<table class=\"heat", "class=\"interval\"", "class=\"histogram\""] {
                assert!(page.contains(part), "{command} has no {part}");
            }
            for part in ["<script", "<link", "src=", "url(", "http", "NaN", "inf%"] {
                assert!(!page.contains(part), "{command} has {part}");
            }
            for row in items(&report[list]) {
                assert!(page.contains(&format!(">{:.1}%<", 100.0 * number(&row[key]))), "{command} lacks {row}");
            }
        }
    }
}

#[test]
fn users_text_stays_text() {
    let (sandbox, name) = (Sandbox::with_set("ref-clash"), "<u>odd");
    sandbox.write("odd.toml", format!("deck.'{name}'.cards = ['smith', 'diver', 'ranger', 'leech']"));
    for command in ["sim", "compare 'card.smith={ attack=9, name=\"<u>new\" }'"] {
        sandbox.run(&format!("{command} --patch odd.toml --games 10 --html page.html")).succeeds();
        let page = sandbox.read("page.html");
        assert!(page.contains("&lt;u&gt;odd") && !page.contains("<u>"));
    }
}

#[test]
fn a_cards_image_is_inside_the_page() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("smith.svg", "<svg/>");
    sandbox.run("balance --games 100 --patch card.smith.image=smith.svg --html page.html").succeeds();
    assert_eq!(sandbox.read("page.html").matches("url(data:image/svg+xml;base64,PHN2Zy8+)").count(), 1);
}
