//! The binary embeds the shipped sets, so a new or changed card file must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=cards");
    println!("cargo::rerun-if-changed=scripts");
}
