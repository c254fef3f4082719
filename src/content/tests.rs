use super::testing::*;
#[test]
fn fixtures_load() {
    fixture("ref-clash");
    fixture("ref-field");
}
