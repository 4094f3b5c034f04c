//! Texts as programs print them, as models write them, and as people save them.

mod choosing;
mod claims;
mod damage;
mod doubts;
mod formats;
mod long;
mod naming;
mod programs;
mod replies;
mod texts;

use hanoi_engine::{Format, Labels, Puzzle, Report, Style, Verdict, Window};

use crate::puzzle;

pub fn check(arguments: &str, text: impl AsRef<[u8]>) -> Report {
    puzzle(arguments)
        .check(text.as_ref(), &Style::Output)
        .unwrap()
}

pub fn solution(arguments: &str, template: &str) -> String {
    let puzzle = puzzle(arguments);
    spelled(&puzzle, puzzle.labels(), template)
}

fn spelled(puzzle: &Puzzle, labels: &Labels, template: &str) -> String {
    let format = Format::new(template, labels).unwrap();
    let mut text = Vec::new();
    puzzle
        .solve()
        .unwrap()
        .write(&format, &Window::default(), &mut text)
        .unwrap();
    String::from_utf8(text).unwrap()
}

fn lines_of(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}

/// The classic solution, with the text that `after` gives for the position after each move.
fn with_positions(
    disks: u32,
    labels: &str,
    template: &str,
    after: fn(&[Vec<u32>]) -> String,
) -> Vec<String> {
    let puzzle = Puzzle::classic(disks).unwrap();
    let solved = puzzle.solve().unwrap();
    let text = spelled(&puzzle, &labels.parse().unwrap(), template);
    let mut moves = Vec::new();
    for (step, line) in (1u32..).zip(text.lines()) {
        moves.push(line.to_owned() + &after(&solved.at(step).unwrap().position.stacks()));
    }
    moves
}

/// The names of the pegs and a template, for each way to print a move.
fn shapes() -> impl Iterator<Item = (Labels, &'static str)> {
    let rows = include_str!("shapes.txt").lines().skip(1);
    let pairs = rows.map(|row| row.split_once('\t').unwrap());
    pairs.map(|(labels, template)| (labels.parse().unwrap(), template))
}

/// The verdict, the legal moves, and the line of the gap.
fn summary(report: &Report) -> (Verdict, u64, Option<u64>) {
    let gap = report.reading.gap.as_ref().map(|gap| gap.line);
    (report.verdict, report.moves, gap)
}

#[track_caller]
fn assert_optimal(arguments: &str, text: &str) {
    let report = check(arguments, text);
    let is_clean = report.reading.gap.is_none() && report.wrong_claim.is_none();
    assert!(
        report.verdict == Verdict::Optimal && is_clean,
        "{}\n{text:.400}",
        report.to_json()
    );
}
