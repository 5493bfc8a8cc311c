#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| avoidsat::fuzz::notation(bytes));
