//! Files as editors save them, and paths that try to leave the folder.

use crate::sandbox::Sandbox;

const CARDS: &str = "cards/ref-clash/cards.toml";

#[test]
fn marks_line_ends_and_utf16_change_nothing() {
    let sandbox = Sandbox::with_set("ref-clash");
    let hash = || sandbox.json("sim tricks plain --games 2 --seed 1")["content_hash"].clone();
    let clean = hash();
    let windows = |file| format!("\u{feff}{}", sandbox.read(file).replace('\n', "\r\n"));
    sandbox.write("scripts/mirror.rhai", windows("scripts/mirror.rhai"));
    for file in [CARDS, "scripts/leech.rhai"] {
        sandbox.write(file, windows(file).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    }
    assert!(clean.is_string() && hash() == clean);
}

#[test]
fn another_encoding_is_named_and_causes_no_other_error() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write(CARDS, [sandbox.read(CARDS).as_bytes(), b"# caf\xe9"].concat());
    sandbox.run("check").exits(1).prints("(see line 26); save it as UTF-8").prints("1 error and");
}

#[test]
fn a_file_past_its_limit_is_refused() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("scripts/leech.rhai", " ".repeat(65_537));
    std::fs::File::create(sandbox.path("cards/ref-clash/huge.toml")).unwrap().set_len((32 << 20) + 1).unwrap();
    sandbox.run("check").exits(1).prints("limit of 64 KiB").prints("limit of 32 MiB");
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    let (sandbox, elsewhere) = (Sandbox::with_set("ref-clash"), Sandbox::empty());
    elsewhere.write("private.toml", "hidden text");
    let link = |from: &str, to: std::path::PathBuf| std::os::unix::fs::symlink(to, sandbox.path(from)).unwrap();
    for from in ["scripts/out.rhai", "out.png", "cards/ref-clash/out.toml"] {
        link(from, elsewhere.path("private.toml"));
    }
    link("cards/ref-clash/more", elsewhere.path(""));
    link("cards/ref-clash/circle", sandbox.path("cards/ref-clash"));
    link("scripts/in.rhai", sandbox.path("scripts/leech.rhai"));
    let patch = "card={leech.script='out.rhai',smith.image='out.png',mirror-image.script='in.rhai'}";
    let run = sandbox.run(&format!("check --patch \"{patch}\"")).exits(1).prints("4 errors");
    assert_eq!(run.stdout.matches("leads out of the game folder").count(), 4);
    assert!(!run.stdout.contains("hidden text"));
}
