#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| duelsmith::fuzz::deck_list(bytes));
