//! The table in `texts.txt`.

use hanoi_engine::{Format, ReadOptions, Style};

use crate::puzzle;

fn outcome(arguments: &str, text: &str) -> String {
    let puzzle = puzzle(arguments);
    let mut format = arguments.split(' ').skip_while(|&word| word != "--format");
    let style = match format.nth(1) {
        Some(format) => Style::Exact(Format::new(format, puzzle.labels()).unwrap()),
        None if arguments.contains("--reply") => Style::Reply,
        None => Style::Output,
    };
    let options = ReadOptions {
        strict: arguments.contains("--strict"),
        ..style.into()
    };
    let report = puzzle.check_with(text.as_bytes(), &options).unwrap();
    let claim = report.wrong_claim.map_or("", |_| " wrong_claim");
    format!("{} {}{claim}", report.verdict.name(), report.moves)
}

#[test]
fn each_text_gets_the_verdict_of_the_moves_that_it_was_made_from() {
    for row in include_str!("texts.txt").lines().skip(2) {
        let columns: Vec<&str> = row.split('\t').collect();
        let text: String = serde_json::from_str(columns[2]).unwrap();
        assert_eq!(outcome(columns[0], &text), columns[1], "{row}");
    }
}
