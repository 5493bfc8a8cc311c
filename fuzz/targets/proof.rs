//! The input is a formula, the byte 0xff, and a proof.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0xff);
    avoidsat::fuzz::proof(parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
});
