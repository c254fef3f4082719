use crate::sandbox::Sandbox;

#[test]
fn cards_come_nine_to_a_page() {
    let sandbox = Sandbox::with_set("ref-clash");
    let count = |html: &str| (html.matches("<article").count(), html.matches("<section").count());
    assert_eq!(count(&sandbox.run("card sheet").succeeds().stdout), (24, 3));
    sandbox.run("card sheet smith --deck horde --copies 2 -o two.html").succeeds().prints("10 cards on 2 pages");
    assert_eq!(count(&sandbox.read("two.html")), (10, 2));
    sandbox.run("card sheet --min-attack 999").exits(1).says("no card");
    sandbox.run("card sheet -o nowhere/x.html").exits(1).says("cannot write `nowhere/x.html`");
}

#[test]
fn the_file_needs_no_other_and_text_stays_text() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("art/one.png", b"\x89PNG\r\n\x1a\n");
    sandbox.write("art/notes.png", "not a picture");
    sandbox.write(
        "art.toml",
        "set.name = '</title><script>'
        [card]
        smith = { image = 'art/one.png', name = '\"><img src=x>' }
        diver = { image = 'art/one.png', description = '<script>alert(1)</script>' }
        ranger.image = 'art/notes.png'
        militia.image = 'art/gone.png'",
    );
    let run = sandbox.run("card sheet --deck plain --patch art.toml").succeeds().prints("&lt;script&gt;alert(1)");
    let html = run.says("`art/notes.png` is not a PNG").says("`art/gone.png` does not exist").stdout;
    assert_eq!(html.matches("url(").count(), 1);
    assert!(html.contains("url(data:image/png;base64,iVBORw0KGgo=)"));
    assert_eq!(["<script", "<img", "<link", "<svg"].map(|tag| html.matches(tag).count()), [0, 0, 0, 2]);
}

#[test]
fn text_that_cannot_fit_is_reported() {
    let sandbox = Sandbox::with_set("ref-clash");
    for (card, sentences) in [("smith", 30), ("diver", 200)] {
        let text = "It strikes twice. ".repeat(sentences);
        sandbox.edit(
            "cards/ref-clash/cards.toml",
            &format!("{card} = {{"),
            &format!("{card} = {{ description = '{text}',"),
        );
    }
    let warnings = sandbox.run("card sheet").succeeds().says("`diver` has more text than fits").stderr;
    assert_eq!(warnings.lines().count(), 1);
}
