//! Which part of a reply is its answer, under the default labels, whatever names it uses.

use hanoi_engine::{Peg, Style, Verdict};

use super::{lines_of, solution};
use crate::puzzle;

const NUMBERED: &str = "{step}. Move disk {disk} from {from} to {to}";

#[track_caller]
fn assert_verdict(text: &str, verdict: Verdict) {
    let report = puzzle("3").check(text.as_bytes(), &Style::Reply).unwrap();
    assert_eq!(report.verdict, verdict, "{text}\n{}", report.to_json());
}

/// The solution to the last peg, and the one that ends on the middle peg instead.
fn right_and_wrong(labels: &[&str; 3], template: &str) -> [String; 2] {
    [labels[2], labels[1]].map(|goal| {
        solution(
            &format!("3 --labels {} --to {goal}", labels.join(",")),
            template,
        )
    })
}

#[test]
fn the_last_list_counts_whatever_it_calls_the_pegs() {
    let draft = solution("3", NUMBERED);
    let numbers = ["0", "1", "2"];
    let letters = ["A", "B", "C"];
    for (labels, template, line_break) in [
        (numbers, "[{disk}, {from}, {to}],", " "),
        (["1", "2", "3"], "({from},{to}),", " "),
        (
            numbers,
            r#"{{"destination": {to}, "source": {from}}}"#,
            "\n",
        ),
        (["left", "middle", "right"], "{step}. {from} -> {to}", "\n"),
        (numbers, r#"move("{from}", "{to}")"#, "\n"),
        (letters, "# Move disk {disk} from {from} to {to}", "\n"),
        (
            letters,
            "### Move {step}\n- **Disk:** {disk}\n- **From:** Peg {from}\n- **To:** Peg {to}\n",
            "\n",
        ),
        (
            letters,
            "<function=move>\n<parameter=from>\n{from}\n</parameter>\n<parameter=to>\n{to}\n</parameter>\n</function>",
            "\n",
        ),
        (letters, "hanoi(1, {from}, {to}): move {from} -> {to}", "\n"),
    ] {
        let [right, wrong] = right_and_wrong(&labels, template)
            .map(|list| list.trim_end().replace('\n', line_break));
        assert_verdict(&right, Verdict::Optimal);
        assert_verdict(
            &format!("{wrong}\n\nHmm, let me redo this.\n\n{right}"),
            Verdict::Optimal,
        );
        assert_verdict(
            &format!("{draft}\nFinal answer:\n{wrong}"),
            Verdict::Unfinished,
        );
    }
}

#[test]
fn a_heading_and_the_same_move_under_it_are_one_move() {
    let lines = lines_of(&solution("3", "- Move disk {disk} from {from} to {to}"));
    let [before, after] = [&lines[..3], &lines[4..]].map(|part| part.join("\n"));
    let largest = &lines[3];
    for heading in [
        "**Phase 2: Move disk 3 from A to C**",
        "2. **Move the largest disk from A to C**",
        "Then move disk 3 from A to C:",
    ] {
        for (repeats, verdict) in [
            (0, Verdict::Optimal),
            (1, Verdict::Optimal),
            (2, Verdict::Illegal),
        ] {
            let under = format!("{largest}\n").repeat(repeats);
            assert_verdict(&format!("{before}\n{heading}\n{under}{after}"), verdict);
        }
    }
    let without_source =
        format!("{before}\n2. **Move the largest disk to C:**\n{largest}\n{after}");
    assert_verdict(&without_source, Verdict::Optimal);
    let headings = solution("3", "### Step {step}: Move disk {disk} from {from} to {to}");
    assert_verdict(
        &format!("{headings}In short:\n{}", solution("3", "arrow")),
        Verdict::Optimal,
    );
    let mut bold = lines_of(&solution("3", "**{from} -> {to}**"));
    bold.insert(0, bold[0].clone());
    assert_verdict(&bold.join("\n"), Verdict::Illegal);
}

#[test]
fn what_is_taken_back_does_not_count() {
    let lines = lines_of(&solution("3", NUMBERED));
    let whole = lines.join("\n");
    let [start, end] = [&lines[..4], &lines[4..]].map(|part| part.join("\n"));
    let slip = "Move disk 1 from B to C";
    assert_verdict(
        &format!("{start}\n5. {slip}\n\nWait, let me redo step 5:\n\n{end}"),
        Verdict::Optimal,
    );
    assert_verdict(
        &format!("{whole}\n\nWait, that is wrong.\n\n7. {slip}"),
        Verdict::Illegal,
    );
    assert_verdict(
        &whole.replace("5. ", &format!("5. ~~{slip}~~ ")),
        Verdict::Optimal,
    );
    assert_verdict(
        &solution("3", "{from} ~~> {to}").replace('\n', ", "),
        Verdict::Optimal,
    );
    for text in [
        format!("{whole}\n\nThis is wrong. Please disregard it."),
        format!("Thinking...\n{whole}\n...done thinking.\nIt takes seven."),
    ] {
        assert_verdict(&text, Verdict::Empty);
    }
}

#[test]
fn a_closing_thought_is_no_answer_but_a_further_move_is() {
    let whole = solution("3", NUMBERED);
    let [four, to_middle] =
        ["4", "3 --to B"].map(|other| solution(other, "{from}→{to},").replace('\n', " "));
    for after in [
        format!("If you had 4 disks, it would be:\n\n{four}"),
        format!("If you wanted it on B instead, swap B and C: {to_middle}"),
        "Last move: A → C".to_owned(),
        "## Why it works\n- The middle move puts the largest disk on C".to_owned(),
        "### Summary\nA→C, A→B, C→B, A→C, B→A, B→C, A→C".to_owned(),
        "Notes\n- The largest disk moves only once, from A to C.\n- The smallest goes round, A → C.".to_owned(),
    ] {
        assert_verdict(&format!("{whole}\n{after}"), Verdict::Optimal);
    }
    for after in [
        "8. And one more: C → B",
        "Then move disk 1 from C to B, and the puzzle is complete.",
        "In the required format:\nmoves = [A→C, A→B, C→B, A→C, B→C, A→C]",
    ] {
        let report = puzzle("3").check(format!("{whole}\n{after}").as_bytes(), &Style::Reply);
        assert!(!report.unwrap().verdict.is_solved(), "{after}");
    }
}

#[test]
fn remarks_beside_the_moves_are_no_moves_and_cast_no_doubt() {
    let opening = "I will call the pegs A (source), B (auxiliary) and C (target).";
    for template in [
        "**Step {step}: Move disk {disk} from {from} to {to}**\nPeg {to} is free. Disk {disk} is now on peg {to}.",
        "| {step} | Move disk {disk} from {from} to {to} | Nothing smaller lies there, so this fits |",
        "把{disk}号盘从{from}柱移到{to}柱（这样做符合规则）。",
        "{{\n \"disk\": {disk},\n \"from\": \"{from}\",\n \"to\": \"{to}\",\n \"seen\": [true]\n}},",
    ] {
        assert_verdict(
            &format!("{opening}\n\n{}", solution("3", template)),
            Verdict::Optimal,
        );
    }
}

#[test]
fn the_parts_of_an_outline_are_one_list_even_if_two_are_alike() {
    let mut lines = lines_of(&solution("4", "- Move disk {disk} from {from} to {to}"));
    for (at, pegs) in [(12, "A to C"), (8, "B to A"), (4, "C to B"), (0, "A to C")] {
        lines.insert(at, format!("- **Move 2 disks from {pegs}**"));
    }
    let report = puzzle("4").check(lines.join("\n").as_bytes(), &Style::Reply);
    assert_eq!(report.unwrap().verdict, Verdict::Optimal);
    let halves = "First half: A→C, A→B, C→B\n\nLargest disk: A→C\n\nSecond half: B→A, B→C, A→C";
    assert_verdict(halves, Verdict::Optimal);
}

#[test]
fn labels_comments_and_introductions_hide_no_move_and_add_none() {
    let arrows = solution("3", "{from}→{to},").replace('\n', " ");
    let korean = solution("3", "{step}. 원판 {disk}을 {from}에서 {to}로 이동");
    for text in [
        format!("**1 disk:** A→C\n\n**3 disks:** {arrows}"),
        format!("원판 3개를 A에서 C로 옮깁니다.\n\n{korean}"),
        "[\n [1,0,2], [2,0,1], [1,2,1],\n # move disk 3 from 0 to 2\n [3,0,2],\n # move 2 disks\n [1,1,0], [2,1,2], [1,0,2]\n]".to_owned(),
    ] {
        assert_verdict(&text, Verdict::Optimal);
    }
}

#[test]
fn disks_may_be_named_by_their_size() {
    for (labels, header, template) in [
        ("A,B,C", "", "- Move the <{disk}> disk to peg {to}."),
        (
            "left,middle,right",
            "",
            "- Move the <{disk}> disk to the {to} rod.",
        ),
        (
            "Left,Middle,Right",
            "| Disk | From | To |\n",
            "| <{disk}> | {from} | {to} |",
        ),
    ] {
        let numbered = solution(&format!("3 --labels {labels}"), template);
        let sized = numbered
            .replace("<1>", "small")
            .replace("<2>", "middle")
            .replace("<3>", "large");
        let sized = sized.replace("| middle", "| medium");
        assert_verdict(&format!("{header}{sized}"), Verdict::Optimal);
    }
}

/// The prompt's own form is not learnt, and a long list is learnt from its beginning.
#[test]
fn a_short_cut_in_reading_gives_the_same_report() {
    for disks in ["3", "7"] {
        let puzzle = puzzle(disks);
        let whole = solution(disks, "text");
        let [start, end] = [&whole[..whole.len() - 24], &whole[whole.len() - 24..]];
        for last in [
            end.to_owned(),
            end.replace('C', "B"),
            end.replace('C', "Q"),
            end.replace('1', "9"),
            end.replace("to C", "to"),
            String::new(),
        ] {
            let list = format!("{start}{last}");
            let tagged = format!("<answer>  {list}</answer>");
            let reply = puzzle.check(tagged.as_bytes(), &Style::Reply).unwrap();
            let output = puzzle.check(list.as_bytes(), &Style::Output).unwrap();
            for field in ["verdict", "moves", "illegal", "gap", "shape", "lines"] {
                assert_eq!(reply.to_json()[field], output.to_json()[field], "{last}");
            }
        }
    }
}

#[test]
fn the_last_move_is_the_last_that_is_made_and_not_only_spoken_of() {
    for (reply, target, ends_list) in [
        ("A B\nA C", Peg::C, true),
        ("A -> C\nThe 2 and the 3 stay", Peg::C, false),
        ("A -> C\nLater, move 2 disks from A to B", Peg::C, false),
        ("A -> C\nI could move A to B", Peg::C, false),
        ("A -> B\nSo my pick is from A to C", Peg::C, false),
        ("A -> C\nLater disk 2 will head to B", Peg::C, false),
        ("A -> B\nMove disk 1 from A to C", Peg::C, true),
        ("go left: A -> B\ngo left: A -> C", Peg::C, true),
        ("A -> B\nHmm\nA -> C", Peg::C, false),
        ("Not A -> B\nNot A -> C", Peg::C, false),
        ("Say A -> B\nA -> C", Peg::C, false),
    ] {
        let last = puzzle("3").last_move_in(reply, &Style::Reply.into());
        let last = last.unwrap().unwrap();
        assert_eq!(
            (last.written.to, last.ends_list),
            (target, ends_list),
            "{reply}"
        );
    }
}
