#![no_main]

use hanoi_engine::{Labels, Rules};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (labels, rules) = text.split_once('\n').unwrap_or(("A,B,C,D", text));
    if let Ok(labels) = labels.parse::<Labels>()
        && let Ok(rules) = Rules::parse(rules, &labels)
    {
        assert_eq!(Rules::parse(&rules.to_text(&labels), &labels), Ok(rules));
    }
});
