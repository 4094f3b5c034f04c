//! Free text, written for these tests in the manner of language models.

use hanoi_engine::{ChosenBy, Language, Note, Peg, Report, Style, Verdict, Written};

use super::{lines_of, solution, with_positions};
use crate::puzzle;

const RIGHT: &str = "moves = [[1,0,2],[2,0,1],[1,2,1],[3,0,2],[1,1,0],[2,1,2],[1,0,2]]";
const WRONG: &str = "moves = [[1,0,1],[2,0,2],[1,1,2],[3,0,1],[1,2,0],[2,2,1],[1,0,1]]";

fn reply(text: &str) -> Report {
    puzzle("3 --labels 0,1,2")
        .check(text.as_bytes(), &Style::Reply)
        .unwrap()
}

fn sentences(template: &str) -> Vec<String> {
    lines_of(&solution("3 --labels 0,1,2", template))
}

#[track_caller]
fn assert_verdict(text: &str, verdict: Verdict) {
    let report = reply(text);
    assert_eq!(report.verdict, verdict, "{text}\n{}", report.to_json());
}

#[test]
fn the_last_answer_counts_even_if_an_earlier_one_was_better() {
    let plain = sentences("text").join("\n");
    let false_start = "Move disk 1 from 0 to 1\nMove disk 2 from 0 to 1";
    for (text, verdict) in [
        (
            format!("{WRONG}\nNo, that ends on the wrong peg.\n{RIGHT}"),
            Verdict::Optimal,
        ),
        (
            format!("{RIGHT}\nOn second thoughts:\n{WRONG}"),
            Verdict::Unfinished,
        ),
        (
            format!("{false_start}\nThat breaks a rule, so I start over.\n{plain}"),
            Verdict::Optimal,
        ),
        (
            format!("{plain}\nMove disk 1 from 2 to 0\n## Final answer\n{plain}"),
            Verdict::Optimal,
        ),
        (
            format!("{plain}\nDone.\nMove disk 1 from 2 to 0"),
            Verdict::Unfinished,
        ),
        (
            format!("{plain}\nThat is wrong. Final answer: I do not know."),
            Verdict::Empty,
        ),
        (
            format!("<answer>{RIGHT}</answer> or rather <answer>{WRONG}</answer>"),
            Verdict::Unfinished,
        ),
        (format!("{plain}\n<answer>7</answer>"), Verdict::Empty),
        (
            format!("{plain}\nSo: <answer>I give up</answer>"),
            Verdict::Empty,
        ),
        (
            format!("<answer>\n{plain}\n</answer>\nIt is between <answer> and </answer>."),
            Verdict::Optimal,
        ),
    ] {
        assert_verdict(&text, verdict);
    }
}

#[test]
fn an_announced_answer_outranks_every_guess_about_quotations() {
    let lines = sentences("text");
    let draft = lines.join("\n");
    for announcement in [
        "That is wrong. Final answer:",
        "## Corrected list",
        "**Answer**",
        "最终答案：",
    ] {
        let report = reply(&format!(
            "{draft}\n\n{announcement}\n{}",
            lines[..4].join("\n")
        ));
        assert_eq!(
            (report.verdict, report.moves),
            (Verdict::Unfinished, 4),
            "{announcement}"
        );
        assert_eq!(report.reading.chosen_by, Some(ChosenBy::Announced));
    }
    assert_eq!(reply(RIGHT).reading.chosen_by, Some(ChosenBy::Last));
    assert_eq!(
        reply(&format!("<answer>{RIGHT}")).reading.chosen_by,
        Some(ChosenBy::Tag)
    );
}

#[test]
fn what_only_speaks_of_the_answer_is_no_new_answer() {
    for after in [
        "For example, [1, 0, 2] means: move disk 1 from peg 0 to peg 2.",
        "It opens with `[[1,0,2],[2,0,1],[1,2,1]]`, and ends at [[], [], [3,2,1]].",
        "moves = [[1,0,2],[2,0,1],[1,2,1], ..., [1,0,2]]",
        "With two disks it would be:\nmoves = [[1,0,1],[2,0,2],[1,1,2]]",
        "Check:\n1. Move disk 1 from 0 to 2\n2. Move disk 2 from 0 to 1\n3. Move disk 1 from 1 to 2",
        "Peg 0: []\nPeg 1: []\nPeg 2: [3, 2, 1]",
        "```python\nmoves = []\nhanoi(3, 0, 2)\nmoves.append([1, 0, 2])\n```\nSources: [1][2][3]",
        "Each triple is [disk, from, to], where the disk ranges from 1 (smallest) to 3 (largest).",
        "- The largest disk (3) only moves once to its final position[1][2]",
    ] {
        assert_verdict(&format!("{RIGHT}\n\n{after}"), Verdict::Optimal);
    }
}

#[test]
fn the_end_of_a_list_does_not_replace_its_beginning() {
    let ending = "[[3,0,2],[1,1,0],[2,1,2],[1,0,2]]";
    for after in [
        format!("**Last 4 moves**:\n```python\n{ending}\n```"),
        format!("And the last 4 moves are {ending}"),
        format!("最后 4 步：\n{ending}"),
        format!("It closes like this:\n```\n...\n{ending}\n```"),
        format!("It closes like this:\n[..., {}", &ending[1..]),
    ] {
        let report = reply(&format!(
            "It opens with:\n```\n[[1,0,2],[2,0,1],[1,2,1]]\n```\n{after}"
        ));
        assert!(!report.verdict.is_solved(), "{after}");
    }
    let lines = sentences("{step}. Move disk {disk} from {from} to {to}");
    let report = reply(&format!(
        "{}\nIt ends like this.\n{}",
        lines[..3].join("\n"),
        lines[2..].join("\n")
    ));
    assert!(!report.verdict.is_solved());

    for before in [
        "I have corrected the last 2 moves:",
        "Let me try again...",
        "1. Move disk 1 from 0 to 1\n...\nAll of it:",
    ] {
        assert_verdict(
            &format!("{WRONG}\nNo.\n{before}\n{}", &RIGHT[8..]),
            Verdict::Optimal,
        );
    }
}

#[test]
fn thinking_does_not_count_in_any_familys_markers() {
    for (open, close) in [
        ("<think>", "</think>"),
        ("", "</THINK>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<seed:think>", "</seed:think>"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        (
            "<|channel|>analysis<|message|>",
            "<|end|><|start|>assistant<|channel|>final<|message|>",
        ),
        ("analysis", "assistantfinal"),
    ] {
        assert_verdict(
            &format!("{open}{WRONG}{close}{RIGHT}<|im_end|>"),
            Verdict::Optimal,
        );
        let report = reply(&format!("{open}{RIGHT}{close}I give up."));
        assert_eq!(
            (report.verdict, &report.reading.note),
            (Verdict::Empty, &Some(Note::OnlyThinking))
        );
        assert!(report.diagnose(Language::Chinese).unwrap().notes[0].contains("思考"));
    }
    assert_verdict(&format!("<thinking>\n{RIGHT}"), Verdict::Empty);
    assert_verdict(
        &format!(r#"{{"reasoning": "{WRONG}", "answer": "{RIGHT}"}}"#),
        Verdict::Optimal,
    );
}

#[test]
fn lists_may_be_dressed_in_markdown_comments_and_json() {
    let lines = sentences("{step}. **Move disk {disk}** from peg {from} to peg {to}");
    let plain = sentences("- Move disk {disk} from {from} to {to}");
    let call = r#"{{"id": "call_{step}7", "name": "move", "arguments": "{{\"to\": {to}, \"from\": {from}}}"}}"#;
    for text in [
        format!(
            "{}\n\nThe way is now clear for the largest disk.\n\n{}",
            lines[..3].join("\n"),
            lines[3..].join("\n")
        ),
        format!(
            "### Phase 1\n{}\n**Phase 2: the big one**\n{}\nStep 3: the rest\n{}",
            plain[..3].join("\n"),
            plain[3],
            plain[4..].join("\n")
        ),
        format!(
            "{}\nThat frees the base.\n{}",
            plain[..3].join("\n"),
            plain[3..].join("\n")
        ),
        format!(
            "| Step | From | To | Disk |\n|---|---|---|---|\n{}",
            sentences("| {step} | {from} | {to} | {disk} |").join("\n")
        ),
        format!(
            "```python\nmoves = [\n  # the solution\n{}\n]\n```",
            sentences("  [{disk}, {from}, {to}],  # {step}: disk {disk}").join("\n")
        ),
        format!(
            "Here it is:\n```csv\ndisk,from,to\n{}\n```\nThat is 7 moves.",
            sentences("{disk},{from},{to}").join("\n")
        ),
        format!(
            "The moves are {}, and that is all.",
            sentences("{from}→{to}").join(", ")
        ),
        format!("\\boxed{{{}}}", &RIGHT[8..]),
        format!("[{}]", sentences(call).join(", ")),
        format!(r#"{{"answer": "{}"}}"#, sentences("text").join("\\n")),
        sentences("Thought: I will free disk {disk}.\nAction: move {from} {to}\nObservation: ok")
            .join("\n"),
    ] {
        assert_verdict(&text, Verdict::Optimal);
    }
}

#[test]
fn a_table_may_have_a_column_for_each_peg() {
    let rows = with_positions(3, "0,1,2", "{step},{from},{to}", |pegs| {
        pegs.iter()
            .map(|disks| format!(",{}", format!("{disks:?}").replace(['[', ']', ','], "")))
            .collect()
    });
    let table = format!(
        "```\nmove_id,from_peg,to_peg,peg0,peg1,peg2\n{}\n```",
        rows.join("\n")
    );
    assert_eq!(
        (reply(&table).verdict, reply(&table).wrong_claim),
        (Verdict::Optimal, None)
    );
    let untrue = reply(&table.replace("3,2,1,3,2 1,", "3,2,1,3,2,1"));
    assert_eq!(
        (untrue.verdict, untrue.wrong_claim.unwrap().place.line),
        (Verdict::Optimal, 5)
    );
}

#[test]
fn moves_may_be_narrated_with_remarks_that_hold_numbers() {
    let narrations = [
        "**Move {step}:** Move disk {disk} from peg {from} to peg {to} (on top of disk 9).",
        "{step}. Move disk {disk} from peg {from} to peg {to}: STATE",
        "{step}. Move disk {disk} from peg {from} to peg {to}: [{disk}, {from}, {to}]",
        "{step}. `[{disk}, {from}, {to}]` - Move disk {disk} from peg {from} to peg {to}",
        "- Move {step}: [{disk}, {from}, {to}]",
        "After move {step} [{disk}, {from}, {to}] → STATE",
        "| {step} | [{disk}, {from}, {to}] | STATE |",
        "move = [{disk}, {from}, {to}]; next_state = STATE",
    ];
    for template in narrations {
        for disks in 1..=4 {
            let puzzle = puzzle(&format!("{disks} --labels 0,1,2"));
            let mut lines = with_positions(disks, "0,1,2", template, |pegs| format!("\0{pegs:?}"));
            for line in &mut lines {
                let (words, state) = line.split_once('\0').unwrap();
                *line = words.replace("STATE", state);
            }
            for missing in 0..=lines.len() {
                let mut kept = lines.clone();
                let is_whole = missing == lines.len();
                if !is_whole {
                    kept.remove(missing);
                }
                let text = format!("Here goes.\n{}\nDone.", kept.join("\n"));
                let report = puzzle.check(text.as_bytes(), &Style::Reply).unwrap();
                assert_eq!(
                    report.verdict == Verdict::Optimal,
                    is_whole,
                    "{text}\n{}",
                    report.to_json()
                );
            }
        }
    }
}

#[test]
fn a_list_that_sums_up_a_narration_is_the_answer() {
    let told = sentences("{step}. Move disk {disk} from peg {from} to peg {to}").join("\n");
    assert_verdict(
        &format!("{told}\nIn short:\n{}", RIGHT.replace("[3,", "[2,")),
        Verdict::Illegal,
    );
}

#[test]
fn a_plan_is_no_list_of_moves() {
    let plan = "1. Move 2 disks from peg 0 to peg 1.\n2. Move disk 3 from peg 0 to peg 2.\n3. Bring the rest over.";
    assert_verdict(plan, Verdict::Empty);
}

#[test]
fn one_move_may_be_the_whole_answer() {
    let first = Written::new(None, Peg::A, Peg::C);
    for text in [
        "I would begin with A -> C.",
        "Small disk first.\n\n[A C]",
        r#"{"from": "A", "to": "C"}"#,
    ] {
        assert_eq!(
            puzzle("3").moves_in(text, &Style::Reply.into()),
            Ok(vec![first]),
            "{text}"
        );
    }
    assert_eq!(puzzle("3").moves_in("{}", &Style::Reply.into()), Ok(vec![]));
    assert!(
        puzzle("3")
            .moves_in("A -> None", &Style::Reply.into())
            .is_err()
    );
}

#[test]
fn the_result_says_what_was_read_and_how_it_ended() {
    let report =
        reply("I think so.\n\nmoves = [\n[1,0,2],\n[2,0,1],\n# ... and the rest\n[1,0,2]]");
    assert_eq!(
        (
            report.moves,
            report.reading.lines,
            report.reading.abbreviated
        ),
        (2, Some(4..=5), true)
    );
    for cut in [
        "moves = [[1,0,2],[2,0,1],[1,2",
        "moves = [[1,0,2],[2,0,1],",
        "<answer>\n0 -> 2\n0 -> 1\n",
        "Move disk 1 from 0 to 2\nMove disk 2 from 0 to 1\nMove disk 1 fr",
    ] {
        let report = reply(cut);
        assert_eq!(
            (report.verdict, report.moves, report.reading.cut_off),
            (Verdict::Unfinished, 2, true),
            "{cut}"
        );
    }
    assert!(!reply(RIGHT).reading.cut_off);
}

#[test]
fn no_jumble_of_words_and_signs_causes_a_panic() {
    const PIECES: &str = "0 1 2 3 7 A B C a from to -> <- disk disks peg move step is on via final \
        small middle [ ] ( ) { } , : . | - / # = ** ... \n \n \n 从 到 盘 <answer>";
    let pieces: Vec<&str> = PIECES.split(' ').collect();
    let mut dice = crate::Dice::new(5);
    for round in 0..6000 {
        let puzzle = puzzle(["3", "3 --labels 0,1,2"][round % 2]);
        let words: Vec<&str> = (0..dice.below(24))
            .map(|_| pieces[dice.below(pieces.len())])
            .collect();
        let text = words.join(" ");
        let report = puzzle.check(text.as_bytes(), &Style::Reply).unwrap();
        assert!(!report.verdict.is_solved(), "{text}");
    }
    for text in ["to 0 is 2 or 1 to 1", "2 に disk 1"] {
        assert!(!reply(text).verdict.is_solved());
    }
}

#[test]
fn every_text_gets_a_verdict() {
    let ambiguous = puzzle("1")
        .check(&b"<answer>1 -> 2</answer>"[..], &Style::Reply)
        .unwrap();
    assert_eq!(ambiguous.verdict, Verdict::Unreadable);
    assert!(
        ambiguous.to_json()["note"]
            .as_str()
            .unwrap()
            .contains("0,1,2")
    );
    assert!(
        reply("I give up.")
            .diagnose(Language::English)
            .unwrap()
            .advice
            .is_empty()
    );
    for text in [
        "",
        "\0\u{1}",
        "<answer>",
        &"<answer></think>[".repeat(5000),
        &"[".repeat(50_000),
    ] {
        assert_verdict(text, Verdict::Empty);
    }
}

#[test]
fn a_list_that_is_only_partly_understood_is_not_failed() {
    for text in [
        "| 1 | 0 -> 2 | 5 | 1 -> 0 |\n| 2 | 0 -> 1 | 6 | 1 -> 2 |\n\
         | 3 | 2 -> 1 | 7 | 0 -> 2 |\n| 4 | 0 -> 2 |",
        "Start by moving the smallest disk from 0 to 2, and the middle disk from 0 to 1. \
         Put the smallest onto the middle one. The rest is alike.",
        "0 -> 1 or 2 -> 1",
    ] {
        assert_verdict(text, Verdict::Unreadable);
    }
}

#[test]
fn an_answer_gains_nothing_by_hedging_or_by_disks_that_do_not_exist() {
    let verdict = |moves: &str| {
        let text = format!("<answer>\n{moves}\n</answer>");
        let report = puzzle("2").check(text.as_bytes(), &Style::Reply);
        report.unwrap().verdict
    };
    let right = solution("2", "text");
    assert_eq!(verdict(&format!("~~A -> C~~\n{right}")), Verdict::Optimal);
    let resized = right.replace('1', "3").replace('2', "4");
    assert_eq!(verdict(&resized), Verdict::Illegal);
    for (part, hedge) in [("to B", "to B or c"), ("to B", "to B, C"), ("2", "2 or 1")] {
        let hedged = right.replace(part, hedge);
        assert_eq!(verdict(&hedged), Verdict::Unreadable, "{hedged}");
    }
}

#[test]
fn an_answer_keeps_to_the_options_that_it_is_read_with() {
    let read = |text: &str, header: Option<&str>| {
        let options = hanoi_engine::ReadOptions {
            strict: true,
            header: header.map(String::from),
            ..Style::Reply.into()
        };
        puzzle("1").check_with(text.as_bytes(), &options)
    };
    let answer = "<answer>\nMove disk 1 from A to C\n</answer>";
    assert_eq!(read(answer, None).unwrap().verdict, Verdict::Optimal);
    assert_eq!(
        read(answer, Some("{total}")).unwrap().verdict,
        Verdict::Unreadable
    );
    assert!(read(answer, Some("{nonsense}")).is_err());
    assert!(read("<answer>\nMove disk 1", None).unwrap().reading.cut_off);
}
