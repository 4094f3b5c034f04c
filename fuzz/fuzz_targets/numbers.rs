#![no_main]

use hanoi_engine::notation::parse_number;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(number) = parse_number(text)
        && number.to_le_bytes().len() < 1000
    {
        assert_eq!(parse_number(&number.to_string()), Ok(number));
    }
});
