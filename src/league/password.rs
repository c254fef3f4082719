//! Passwords. Hashing one, or verifying one, takes 19 MiB and tens of milliseconds, so neither happens
//! inside a transaction.

use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use argon2::{Algorithm, Argon2, Params, Version};
use unicode_normalization::UnicodeNormalization;

use super::{Error, Refusal, Result};

const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
const MOST_BYTES: usize = 1024;

/// Salted Argon2id, as a PHC string.
pub struct PasswordHash(pub(super) String);

pub fn hash(password: &str) -> Result<PasswordHash> {
    if !(1..=MOST_BYTES).contains(&password.len()) {
        return Err(Refusal::Invalid.because(format!("a password is 1 to {MOST_BYTES} bytes long")));
    }
    let hash = argon2().hash_password(&bytes(password)).map_err(|cause| Error::NoRandomness(cause.to_string()))?;
    Ok(PasswordHash(hash.to_string()))
}

/// Takes as long without a hash as with one, so that the time does not tell who has a password.
pub(super) fn matches(password: &str, hash: Option<&str>) -> bool {
    match hash {
        Some(hash) => argon2().verify_password(&bytes(password), hash).is_ok(),
        None => {
            std::hint::black_box(argon2().hash_password_with_salt(&bytes(password), &[0; 16]).is_ok());
            false
        }
    }
}

fn argon2() -> Argon2<'static> {
    let params = Params::new(MEMORY_KIB, PASSES, 1, None).expect("the costs are within Argon2's range");
    Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
}

/// Keyboards differ in how they encode an accent.
fn bytes(password: &str) -> Vec<u8> {
    password.nfc().collect::<String>().into_bytes()
}
