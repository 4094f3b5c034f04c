//! Our own formats, read back by their template and without it.

use std::io::Read;

use hanoi_engine::{ClaimKind, Format, Puzzle, ReadOptions, Report, Style, Verdict};
use proptest::prelude::*;

use super::{check, lines_of, solution, summary};
use crate::{puzzle, seeded};

fn exactly(arguments: &str, format: &str, text: impl Read) -> Report {
    let puzzle = puzzle(arguments);
    let format = Format::new(format, puzzle.labels()).unwrap();
    puzzle.check(text, &Style::Exact(format)).unwrap()
}

#[test]
fn our_own_formats_read_back_with_any_labels() {
    for arguments in [
        "1",
        "11",
        "6 --rules cyclic --labels 甲,乙,丙",
        "30 --pegs 30",
        "5 --labels 10,20,30",
        "5 --labels -1,0,1",
        "5 --labels P1,P11,a\"b",
        "7 --labels x,y,z",
    ] {
        for name in [
            "text",
            "arrow",
            "zh",
            "csv",
            "jsonl",
            "list",
            "{from} {to} {position}",
        ] {
            let text = solution(arguments, name);
            for report in [
                check(arguments, &text),
                exactly(arguments, name, text.as_bytes()),
            ] {
                let is_clean = report.reading.gap.is_none() && report.wrong_claim.is_none();
                assert!(
                    report.verdict.is_solved() && is_clean,
                    "{arguments} {name} {}",
                    report.to_json()
                );
            }
        }
    }
}

#[test]
fn a_format_forgives_only_line_endings_trailing_spaces_and_letter_case() {
    for (text, expected) in [
        (
            "A -> B \t\r\n\r\na -> c\r\nB -> C",
            (Verdict::Optimal, 3, None),
        ),
        ("A -> B\nA->C\nB -> C\n", (Verdict::Unreadable, 1, Some(2))),
        (
            "3\nA -> B\nA -> C\nB -> C\n",
            (Verdict::Unreadable, 0, Some(1)),
        ),
        (
            "A -> B\nA -> C\nB -> C\nDone\n",
            (Verdict::Optimal, 3, Some(4)),
        ),
        (
            "A -> B\nA -> C\nB -> C\nDone\nC -> A\n",
            (Verdict::Unreadable, 3, Some(4)),
        ),
        (
            "A -> B\nA -> C\nB -> C\nC to A\n",
            (Verdict::Unreadable, 3, Some(4)),
        ),
    ] {
        assert_eq!(
            summary(&exactly("2", "arrow", text.as_bytes())),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_position_in_a_format_is_a_claim() {
    let report = exactly("1", "{from}{to} {position}", &b"AC /1/"[..]);
    assert_eq!(report.wrong_claim.unwrap().kind, ClaimKind::Position);
}

#[test]
fn numbers_that_touch_are_told_apart_by_the_step_that_is_due() {
    for template in [
        "{disk}{step} {from}{to}",
        "{step}{disk}{from}{to}",
        "{from}{disk}1{step}{to}",
    ] {
        let arguments = "11 --labels 1,2,3";
        let text = solution(arguments, template);
        assert_eq!(
            exactly(arguments, template, text.as_bytes()).verdict,
            Verdict::Optimal
        );
    }
}

/// Hands out its bytes a few at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn any_template_reads_back_in_any_chunks(
        slots in Just(vec!["{step}", "{disk}", "{from}", "{to}"]).prop_shuffle(),
        texts in proptest::collection::vec("[a-z ,:>#从é-]{0,5}", 5),
        disks in 1u32..15,
        chunk in 1usize..5000,
    ) {
        let pieces = texts.iter().zip(slots.iter().chain(&[""]));
        let template: String = pieces.flat_map(|(text, slot)| [text, *slot]).collect();
        let text = solution(&disks.to_string(), &template);
        let report = exactly(&disks.to_string(), &template, Trickle(text.as_bytes(), chunk));
        prop_assert_eq!(summary(&report), (Verdict::Optimal, (1 << disks) - 1, None));

        let puzzle = Puzzle::classic(disks).unwrap();
        let trickled = puzzle.check(Trickle(text.as_bytes(), chunk), &Style::Output);
        let whole = puzzle.check(text.as_bytes(), &Style::Output);
        prop_assert_eq!(trickled.map(|report| report.to_json()), whole.map(|report| report.to_json()));
    }

    #[test]
    fn a_corrupted_move_deep_in_a_long_list_is_found(index in 0usize..32767, format in 0usize..5) {
        let name = ["text", "arrow", "zh", "csv", "jsonl"][format];
        let mut lines = lines_of(&solution("15", name));
        let line = index + usize::from(name == "csv");
        lines[line] = lines[line].replace(['A', 'B', 'C'], "Q");
        let illegal = check("15", lines.join("\n")).illegal.unwrap();
        prop_assert_eq!(illegal.number, index as u64 + 1);
        prop_assert_eq!(illegal.place.unwrap().line, line as u64 + 1);
    }
}

#[test]
fn a_template_may_open_with_blank_lines() {
    let puzzle = puzzle("4");
    for template in ["\n{from}{to}", " \n\n  {from} {to}\n", "\r\n> {from} {to}"] {
        let format = Format::new(template, puzzle.labels()).unwrap();
        let text = solution("4", template);
        let report = puzzle.check(text.as_bytes(), &Style::Exact(format));
        assert_eq!(report.unwrap().verdict, Verdict::Optimal, "{template:?}");
    }
}

#[test]
fn a_position_in_a_template_may_touch_other_numbers() {
    for (disks, template) in [
        ("12", "{from},{to},{position},{disk}"),
        ("4", "{from}{to} {position}3"),
        ("4", "{disk}{position}{step} {from}{to}"),
    ] {
        let puzzle = puzzle(disks);
        let format = Format::new(template, puzzle.labels()).unwrap();
        let report = puzzle
            .check(solution(disks, template).as_bytes(), &Style::Exact(format))
            .unwrap();
        assert_eq!(
            (report.verdict, report.wrong_claim),
            (Verdict::Optimal, None),
            "{template}"
        );
    }
}

#[test]
fn a_comma_may_end_a_line_of_a_declared_format() {
    let puzzle = puzzle("2 --labels 0,1,2");
    let listed = "moves = [\n[1, 0, 1],\n[2, 0, 2], \r\n  [1, 1, 2]\n]";
    for (format, reply) in [
        ("[{disk}, {from}, {to}]", listed),
        ("{from}>{to},", "So:\n0>1,\n0>2,\n1>2,\nDone."),
        ("list", &solution("2 --labels 0,1,2", "list")),
    ] {
        let style = Style::Declared(Format::new(format, puzzle.labels()).unwrap());
        let report = puzzle.check(reply.as_bytes(), &style).unwrap();
        assert_eq!(report.verdict, Verdict::Optimal, "{format}");
    }
}

#[test]
fn a_format_reads_back_between_a_header_and_a_footer() {
    for disks in ["1", "3", "4", "13"] {
        let puzzle = puzzle(disks);
        let total = (1 << puzzle.disks()) - 1;
        for name in ["text", "csv", "list", "{from}{to}"] {
            let options = ReadOptions {
                header: Some("{disks} disks".into()),
                footer: Some("total={total}".into()),
                ..Style::Exact(Format::new(name, puzzle.labels()).unwrap()).into()
            };
            for claimed in [total, total + 1] {
                let text = format!("{disks} disks\n{}total={claimed}\n", solution(disks, name));
                let report = puzzle.check_with(text.as_bytes(), &options).unwrap();
                assert_eq!(summary(&report), (Verdict::Optimal, total, None), "{name}");
                assert_eq!(report.wrong_claim.is_some(), claimed != total);
            }
        }
    }
}

#[test]
fn a_declared_format_is_found_inside_a_tag_on_its_own_lines() {
    let puzzle = puzzle("2");
    let style = Style::Declared(Format::new("{from}{to}", puzzle.labels()).unwrap());
    let report = puzzle.check("So:\n<answer>AB\nAC\nBC</answer>".as_bytes(), &style);
    assert_eq!(report.unwrap().verdict, Verdict::Optimal);
}
