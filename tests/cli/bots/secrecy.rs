//! No bot can work its way back from the chance that it is given to the seed of the battle.

use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;

const SEED: u64 = 0x1234_5678_9abc_def1;
const STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

/// The state of the SplitMix64 stream whose next word is `word`.
fn state_before(word: u64) -> u64 {
    let word = (word ^ word >> 31 ^ word >> 62).wrapping_mul(0x3196_42B2_D24D_8EC3);
    let word = (word ^ word >> 27 ^ word >> 54).wrapping_mul(0x96DE_1B17_3F11_9089);
    (word ^ word >> 30 ^ word >> 60).wrapping_sub(STRIDE)
}

fn next_word(state: u64) -> u64 {
    let word = state.wrapping_add(STRIDE);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

#[test]
fn the_largest_die_leads_a_script_back_to_a_hash_and_no_further() {
    let sandbox = Sandbox::with_set("ref-clash");
    sandbox.write("bot.rhai", "print(roll(9223372036854775807)); \"concede\"");
    let run = sandbox.run(&format!("play horde tide --players script:bot.rhai,random --seed {SEED}")).succeeds();
    let roll: u64 = run.stderr.lines().find_map(|line| line.strip_prefix("bot.rhai: ")).unwrap().parse().unwrap();
    // The die shows all but the last bit of a word.
    let states: Vec<u64> = (2 * roll - 2..=2 * roll + 2).map(state_before).collect();

    let seat_stream = next_word(SEED.wrapping_add(0xD1B5_4A32_D192_ED03_u64.wrapping_mul(2)));
    let secret = next_word(seat_stream);
    assert!(!states.contains(&secret), "two more steps back give the seed");
    let hash = u64::from_be_bytes(Sha256::digest(secret.to_le_bytes())[..8].try_into().unwrap());
    assert!(states.contains(&hash));
}
