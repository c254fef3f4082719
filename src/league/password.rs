//! Passwords. Hashing one, or verifying one, takes 19 MiB and tens of milliseconds, so neither happens
//! inside a transaction.

use std::cell::RefCell;

use argon2::password_hash::phc::{self, Output, ParamsString, Salt};
use argon2::{Algorithm, Argon2, Block, Params, Version};
use unicode_normalization::UnicodeNormalization;

use super::{Refusal, Result, chance};

const MEMORY_KIB: u32 = 19 * 1024;
const PASSES: u32 = 2;
const MOST_BYTES: usize = 1024;
const SALT_BYTES: usize = 16;

thread_local! {
    /// Kept for the thread's next hash: allocating it each time fragments the heap, and a server grows without end.
    static MEMORY: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

/// Salted Argon2id, as a PHC string.
pub struct PasswordHash(pub(super) String);

pub fn hash(password: &str) -> Result<PasswordHash> {
    if !(1..=MOST_BYTES).contains(&password.len()) {
        return Err(Refusal::Invalid.because(format!("a password is 1 to {MOST_BYTES} bytes long")));
    }
    let salt: [u8; SALT_BYTES] = chance::fresh_bytes()?;
    let hash = phc::PasswordHash {
        algorithm: Algorithm::Argon2id.ident(),
        version: Some(Version::V0x13.into()),
        params: ParamsString::try_from(&costs()).expect("three numbers fit"),
        salt: Salt::new(&salt).ok(),
        hash: digest(password, &salt, costs()),
    };
    Ok(PasswordHash(hash.to_string()))
}

/// Takes as long without a hash as with one, so that the time does not tell who has a password.
pub(super) fn matches(password: &str, hash: Option<&str>) -> bool {
    let parts = |hash: phc::PasswordHash| Some((Params::try_from(&hash).ok()?, hash.salt?, hash.hash?));
    let Some((costs, salt, expected)) = hash.and_then(|hash| phc::PasswordHash::new(hash).ok()).and_then(parts) else {
        std::hint::black_box(digest(password, &[0; SALT_BYTES], costs()));
        return false;
    };
    // `Output` compares in constant time.
    digest(password, &salt, costs) == Some(expected)
}

fn costs() -> Params {
    Params::new(MEMORY_KIB, PASSES, 1, None).expect("the costs are within Argon2's range")
}

fn digest(password: &str, salt: &[u8], costs: Params) -> Option<Output> {
    // Keyboards differ in how they encode an accent.
    let password: String = password.nfc().collect();
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    MEMORY.with_borrow_mut(|memory| {
        memory.resize(costs.block_count(), Block::default());
        let argon2 = Argon2::new(Algorithm::Argon2id, Version::V0x13, costs);
        argon2.hash_password_into_with_memory(password.as_bytes(), salt, &mut output, memory).ok()
    })?;
    Output::new(&output).ok()
}

#[cfg(test)]
mod tests {
    use argon2::PasswordVerifier;

    use super::*;

    #[test]
    fn a_hash_is_standard_argon2id_with_a_salt_of_its_own() {
        let [one, other] = [(); 2].map(|()| hash("sesame").unwrap().0);
        assert!(one.starts_with("$argon2id$v=19$m=19456,t=2,p=1$"), "{one}");
        assert_ne!(one, other);
        Argon2::default().verify_password(b"sesame", one.as_str()).unwrap();
    }
}
