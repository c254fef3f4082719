//! How card files are replaced.

use super::assert_refused;
use crate::sandbox::Sandbox;

const MORE: &str = "cards/ref-clash/more.toml";
const IMP: &str = "# Démons\r\n[card.imp]\r\nkind = 'monster' # small\r\nelement = 'fire'\r\ndamage = 5\r\n";

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{text}").into_bytes(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = Sandbox::with_set("ref-clash");
    for encode in encodings {
        sandbox.write(MORE, encode(IMP));
        sandbox.run_with_input("card import -", "id,attack,price\nimp,6,2").succeeds();
        assert_eq!(std::fs::read(sandbox.path(MORE)).unwrap(), encode(&IMP.replace('5', "6\r\nprice = 2")));
    }
}

#[test]
fn one_file_that_cannot_be_written_stops_them_all() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write(MORE, IMP);
    let mut permissions = sandbox.path(MORE).metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path(MORE), permissions).unwrap();
    sandbox.write("edits.csv", "id,attack\nsmith,1\nimp,2");
    assert_refused(&sandbox, "card import edits.csv", &["more.toml`: it is read-only; no file was changed"]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("shared/imp.toml", IMP);
    std::fs::set_permissions(sandbox.path("shared/imp.toml"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("../../shared/imp.toml", sandbox.path(MORE)).unwrap();
    sandbox.run_with_input("card import -", "id,attack\nimp,6").succeeds();
    assert!(sandbox.path(MORE).is_symlink() && sandbox.read("shared/imp.toml").contains("damage = 6"));
    assert_eq!(sandbox.path(MORE).metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn commands_at_the_same_time_lose_no_card() {
    let sandbox = Sandbox::with_set("ref-clash");
    let ids = ["new-a", "new-b", "new-c", "new-d"];
    let running = ids.map(|id| sandbox.command(&format!("card new {id} --quiet")).spawn().unwrap());
    assert_eq!(running.map(|mut child| child.wait().unwrap().success()), [true; 4]);
    assert_eq!(ids.map(|id| sandbox.read(super::CLASH_CARDS).matches(id).count()), [1; 4]);
}
