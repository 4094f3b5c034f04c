#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hanoi_fuzz::check(bytes, &hanoi_engine::Style::Output);
});
