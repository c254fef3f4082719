//! Chance that nobody can foresee, from the operating system.

use rand::TryRng;

use super::{Error, Result};

pub fn fresh_bytes<const COUNT: usize>() -> Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    rand::rngs::SysRng.try_fill_bytes(&mut bytes).map_err(|cause| Error::NoRandomness(cause.to_string()))?;
    Ok(bytes)
}

pub fn fresh_seed() -> Result<u64> {
    fresh_bytes().map(u64::from_le_bytes)
}
