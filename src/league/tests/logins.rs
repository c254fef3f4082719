use super::{League, refusal};
use crate::league::sessions::{Verified, authenticate, credentials, log_in, log_out};
use crate::league::users::{self, Changes};
use crate::league::{Refusal, Result, password};
use crate::store::UserId;

const DENIED: Option<Refusal> = Some(Refusal::Unauthenticated);

fn set_password(league: &League, user: UserId, text: &str) {
    let hash = password::hash(text).unwrap();
    users::update(&league.store, user, &Changes { name: None, password: Some(Some(&hash)) }).unwrap();
}

fn verify(league: &League, name: &str, password: &str) -> Result<Verified> {
    credentials(&league.store, name)?.verify(password)
}

#[test]
fn only_the_right_password_logs_in() {
    let league = League::new("ref-clash", "");
    let ann = league.add("ann");
    assert_eq!(refusal(verify(&league, "ann", "")), DENIED);
    assert_eq!(refusal(password::hash("")), Some(Refusal::Invalid));
    set_password(&league, ann, "sésame");
    assert_eq!(refusal(verify(&league, "ann", "sesame")), DENIED);
    assert_eq!(refusal(verify(&league, "bob", "sésame")), DENIED);
    assert_eq!(refusal(verify(&league, "ANN", "se\u{301}same")), None);
}

#[test]
fn a_token_ends_by_expiry_logout_or_a_new_password() {
    let league = League::new("ref-clash", "");
    let (store, ann) = (&league.store, league.add("ann"));
    set_password(&league, ann, "one");
    let verified = verify(&league, "ann", "one").unwrap();
    let [left, kept, expired] = [60, 60, 0].map(|seconds| log_in(store, &verified, seconds).unwrap().token);
    log_out(store, &left).unwrap();
    users::update(store, ann, &Changes { name: Some("anna"), password: None }).unwrap();
    assert_eq!(authenticate(store, &kept).unwrap().name, "anna");
    assert_eq!([&left, &expired, "guess"].map(|token| refusal(authenticate(store, token))), [DENIED; 3]);
    assert_eq!(store.read(|tx| tx.session_user(kept.as_bytes())).unwrap(), None, "stored only as a hash");

    set_password(&league, ann, "two");
    assert_eq!(refusal(authenticate(store, &kept)), DENIED);
    assert_eq!(refusal(log_in(store, &verified, 60)), DENIED);
}
