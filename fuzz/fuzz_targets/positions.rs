#![no_main]

use hanoi_engine::Position;

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Position>() {
        Ok(position) => assert_eq!(position.to_string().parse(), Ok(position)),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
