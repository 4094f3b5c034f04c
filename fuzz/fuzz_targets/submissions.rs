//! Any bytes as a student's zip or notebook: nothing panics, and no file is named outside its folder.

#![no_main]

use std::fs;
use std::path::Component;

use hanoi::Submission;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    let ending = if bytes.starts_with(b"{") {
        "ipynb"
    } else {
        "zip"
    };
    let path = folder.path().join("work").with_extension(ending);
    fs::write(&path, bytes).unwrap();

    let files = Submission::open(&path, None, true).and_then(|submission| submission.unpack());
    for file in files.unwrap_or_default() {
        let mut parts = file.name.components();
        assert!(parts.all(|part| matches!(part, Component::Normal(_))));
    }
});
