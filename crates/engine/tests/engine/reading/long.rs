//! Texts too long for one piece, which are read in bulk.

use std::io::{self, Read};

use hanoi_engine::{Puzzle, Style, Verdict, Written, limits};

use super::{check, lines_of, solution, summary};
use crate::puzzle;

const DISKS: &str = "13";
const MOVES: u64 = (1 << 13) - 1;

#[test]
fn a_watcher_sees_each_move_on_its_line_until_it_has_had_enough() {
    let text = solution(DISKS, "text");
    for last in [3, 8000] {
        let mut lines = Vec::new();
        let report = puzzle(DISKS).check_watching(text.as_bytes(), Style::Output, |checker| {
            lines.push(checker.last_place().unwrap().line);
            checker.moves() < last
        });
        let report = report.unwrap();
        assert_eq!((report.verdict, report.moves), (Verdict::Unfinished, last));
        assert_eq!(report.reading.lines, Some(1..=last));
        assert!(lines.into_iter().eq(1..=last));
    }
}

#[test]
fn every_move_is_listed() {
    let puzzle = puzzle(DISKS);
    let listed = puzzle.moves_in(solution(DISKS, "text"), &Style::Output.into());
    let made = puzzle.solve().unwrap().moves().map(Written::from);
    assert!(made.eq(listed.unwrap()));
}

#[test]
fn an_echo_must_agree_wherever_it_stands() {
    let text = solution(
        DISKS,
        "Move disk {disk} from {from} to {to}\n  log: {from} -> {to}",
    );
    assert_eq!(check(DISKS, &text).verdict, Verdict::Optimal);
    for step in [3001, 8001] {
        let mut lines = lines_of(&text);
        lines[2 * step - 1] = "  log: B -> B".into();
        let expected = (Verdict::Unreadable, step as u64, Some(2 * step as u64));
        assert_eq!(summary(&check(DISKS, lines.join("\n"))), expected);
    }
}

#[test]
fn a_direction_is_doubted_only_where_no_word_gives_it() {
    for (template, verdict) in [
        ("{step}.         {to} {from}", Verdict::Unreadable),
        ("{step}.         {to} -> {from}", Verdict::Illegal),
    ] {
        assert_eq!(check(DISKS, solution(DISKS, template)).verdict, verdict);
    }
}

#[test]
fn a_wrong_move_is_the_last_line_that_was_read() {
    let mut lines = lines_of(&solution(DISKS, "text"));
    for line in [2, 7000] {
        let right = std::mem::replace(&mut lines[line - 1], "Move disk 9 from A to A".into());
        let report = check(DISKS, lines.join("\n") + "\n...");
        assert_eq!(report.first_error(), Some(line as u64));
        assert_eq!(report.reading.lines, Some(1..=line as u64));
        assert!(report.reading.gap.is_none() && report.reading.passed_over.is_empty());
        lines[line - 1] = right;
    }
}

/// Is interrupted before every read.
struct Stuttering<'a>(&'a [u8], bool);

impl Read for Stuttering<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        match self.1 {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => self.0.read(buffer),
        }
    }
}

#[test]
fn an_interrupted_read_is_tried_again() {
    let text = solution("17", "text");
    let report = puzzle("17").check(Stuttering(text.as_bytes(), false), &Style::Output);
    assert_eq!(report.unwrap().verdict, Verdict::Optimal);
}

#[test]
fn a_reply_is_read_up_to_its_limit_and_no_further() {
    let answer = "<answer>A -> C</answer>";
    for (extra, verdict) in [(0, Verdict::Optimal), (1, Verdict::Unreadable)] {
        let padding = io::repeat(b' ').take((limits::REPLY_BYTES - answer.len() + extra) as u64);
        let reply = answer.as_bytes().chain(padding);
        let report = Puzzle::classic(1).unwrap().check(reply, &Style::Reply);
        assert_eq!(report.unwrap().verdict, verdict);
    }
}

#[test]
fn a_long_line_is_quoted_only_around_its_mistake() {
    let line = solution(DISKS, "从{from}到{to}；").replace('\n', "");
    let middle = line.ceil_char_boundary(line.len() / 2);
    let cut = middle + line[middle..].find('从').unwrap();
    let report = check(DISKS, format!("{}从A到A；{}", &line[..cut], &line[cut..]));
    assert_eq!(report.moves, MOVES / 2 + 1);
    let place = report.illegal.unwrap().place.unwrap();
    assert!(place.text[place.span].starts_with("从A到A"));
    assert!(place.text.starts_with('…') && place.text.ends_with('…'));
    assert!(place.text.matches('到').count() > 4 && place.text.len() < 400);
    assert!(!place.text.contains('\u{fffd}'));
}

#[test]
fn a_position_that_is_wrong_in_any_one_disk_is_found() {
    let lines = lines_of(&solution(DISKS, "{from} -> {to}\n{position}"));
    let wrong = 2 * 6000 + 1;
    for (at, _) in lines[wrong].match_indices(char::is_numeric) {
        let mut lines = lines.clone();
        let other = if lines[wrong][at..].starts_with('1') {
            "2"
        } else {
            "1"
        };
        lines[wrong].replace_range(at..=at, other);
        let claim = check(DISKS, lines.join("\n")).wrong_claim;
        assert_eq!(claim.unwrap().place.line, wrong as u64 + 1);
    }
}

#[test]
fn a_goal_that_is_passed_after_a_detour_is_noticed() {
    let there_and_back = solution(DISKS, "arrow") + &solution("13 --from C --to A", "arrow");
    let report = check(DISKS, format!("A -> B\nB -> A\n{there_and_back}"));
    assert_eq!(report.goal_reached_at, Some(MOVES + 2));
    assert_eq!(report.verdict, Verdict::Unfinished);
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

#[test]
fn a_read_that_fails_late_is_an_error_and_no_verdict() {
    let text = solution("17", "text");
    for style in [Style::Output, Style::Reply] {
        let report = puzzle("17").check(text.as_bytes().chain(Broken), &style);
        assert!(report.is_err());
    }
}
