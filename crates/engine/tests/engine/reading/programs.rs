//! What programs print, read with no options.

use hanoi_engine::{Puzzle, Style, Verdict};

use super::{assert_optimal, check, lines_of, shapes, solution, spelled, summary};

#[test]
fn every_shape_is_read_among_banners_totals_and_prompts() {
    let frames = [
        ("", ""),
        ("15\n", ""),
        ("", "15\n"),
        ("How many disks? ", "Total moves: 15"),
        ("请输入层数：", "共移动15次\n"),
        ("Enter the disks (N > 1): ", ""),
        ("Enter the disks: Choose the goal (1, 2 or 3): ", ""),
        (
            "Enter n: \n",
            "It took 15 steps.\nPress any key to continue . . .\n",
        ),
        (
            "=== Hanoi for 4 disks (A -> C). ===\n\n",
            "\nAll disks went from A to C!\n",
        ),
        (
            "Solución para 4 discos (A -> C).\n\n",
            "\n4 disks, 15 moves\n",
        ),
    ];
    let mut misread = Vec::new();
    for (labels, template) in shapes() {
        for (disks, frames) in [
            (2, &frames[..]),
            (3, &frames),
            (4, &frames),
            (10, &frames[3..4]),
        ] {
            let puzzle = Puzzle::classic(disks).unwrap();
            for (before, after) in frames {
                // After a prompt two lines are left, too few to tell three numbers apart.
                let is_glued = !before.is_empty() && !before.ends_with('\n');
                let has_three_numbers = labels.names()[0] == "1" && template.contains("{disk}");
                if disks == 2 && is_glued && has_three_numbers && !template.contains(" to ") {
                    continue;
                }
                let text = format!("{before}{}{after}", spelled(&puzzle, &labels, template));
                let outcome = puzzle
                    .check(text.as_bytes(), &Style::Output)
                    .map(|report| summary(&report));
                if outcome != Ok((Verdict::Optimal, (1 << disks) - 1, None)) {
                    misread.push(format!(
                        "{disks} {labels:?} {template} {before:?} {outcome:?}"
                    ));
                }
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn many_moves_may_share_a_line() {
    let forms = [
        ("A,B,C", "{from}->{to}", ", "),
        ("A,B,C", "{from}->{to}", " "),
        ("A,B,C", "{from}{to}", " "),
        ("A,B,C", "{from} {to}", " "),
        ("A,B,C", "Move disk {disk} from {from} to {to}", ""),
        ("A,B,C", "Move disk {disk} from {from} to {to}.", " "),
        ("A,B,C", "{step}:{from}-{to}", ";"),
        ("A,B,C", "'{from} to {to}'", ", "),
        ("A,B,C", "({disk}, '{from}', '{to}')", ", "),
        ("1,2,3", "{from} {to}", ", "),
        ("1,2,3", "{from},{to}", " "),
        ("1,2,3", "[{disk},{from},{to}]", ","),
        ("1,2,3", "{from}>{to}", " "),
    ];
    for disks in ["2", "4", "13"] {
        for (labels, template, separator) in forms {
            let text = lines_of(&solution(&format!("{disks} --labels {labels}"), template))
                .join(separator);
            assert_optimal(disks, &text);
            assert_optimal(disks, &format!("moves = [{text}]\n"));
        }
    }
}

#[test]
fn a_move_may_take_several_lines() {
    for template in [
        "{{\n  \"to\": \"{to}\",\n  \"from\": \"{from}\",\n  \"disk\": {disk}\n}},",
        "- from: {from}\n  to: {to}\n  disk: {disk}",
        "Take disk {disk} from {from}\nPut disk {disk} on {to}",
        "Disk {disk}\nfrom {from} to {to}",
        "Move disk {disk} from {from} to {to}\n({from} -> {to})",
    ] {
        assert_optimal("4", &solution("4", template));
        let wrong = solution("4", template).replacen('2', "3", 1);
        assert!(!check("4", wrong).verdict.is_solved(), "{template}");
    }
}

#[test]
fn a_header_names_the_columns() {
    for (header, template) in [
        ("to;from;disk", "{to};{from};{disk}"),
        ("From\tTo\tDisk", "{from}\t{to}\t{disk}"),
        ("Target Source", "{to} {from}"),
        (
            "| src | dst | disk |\n|--|--|--|",
            "| {from} | {to} | {disk} |",
        ),
    ] {
        let rows = solution("4 --labels 1,2,3", template);
        assert_optimal("4", &format!("My solution\n{header}\n{rows}"));
    }
}

#[test]
fn the_way_a_file_is_saved_changes_nothing() {
    let text = solution("4", "第{step}步：将{disk}号盘从{from}移到{to}");
    let coloured = solution("4", "text").replace("disk", "\x1b[1;31mdisk\x1b[0m");
    let utf16 = format!("\u{feff}{text}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \n\n"),
        format!("\u{feff}{text}"),
        text.to_lowercase(),
        coloured,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        let report = check("4", &bytes);
        assert_eq!(
            summary(&report),
            (Verdict::Optimal, 15, None),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_legacy_encoding_is_read_and_quoted_legibly() {
    for (encoding, template, word) in [
        (
            encoding_rs::GBK,
            "把{disk}号盘子移到{to}柱，从{from}柱",
            "号盘子",
        ),
        (encoding_rs::GBK, "将{disk}从{from}移动到{to}", "移动到"),
        (
            encoding_rs::BIG5,
            "將第{disk}個圓盤由{from}搬至{to}",
            "個圓盤",
        ),
        (
            encoding_rs::SHIFT_JIS,
            "円盤{disk}を{from}から{to}へ移動",
            "から",
        ),
    ] {
        let right = solution("3", template);
        assert_eq!(
            check("3", encoding.encode(&right).0).verdict,
            Verdict::Optimal,
            "{template}"
        );
        let wrong = right.replacen('2', "3", 1);
        let illegal = check("3", encoding.encode(&wrong).0).illegal.unwrap();
        // So short a text may be taken for GBK, and is read all the same.
        assert!(
            illegal.place.unwrap().text.contains(word) || encoding != encoding_rs::GBK,
            "{template}"
        );
    }
}

#[test]
fn what_no_person_would_take_for_a_move_is_harmless() {
    let lines = lines_of(&solution("4", "text"));
    for between in [
        "hanoi(2, A, C, B)",
        "enter solve(n=3, from=A, to=B, via=C)",
        "n=1, src=A, dest=C",
        "progress: 50%",
        "Step 3 of 15",
        "[12:00:01] still working...",
        "......",
        "-----",
    ] {
        assert_optimal("4", &lines.join(&format!("\n{between}\n")));
    }
    let last = solution("4", "text");
    for remark in [
        "(the last one)",
        "(on top of disk 2)",
        "(0 to go)",
        "and B is empty",
    ] {
        assert_optimal("4", &format!("{} {remark}", last.trim_end()));
    }
    let phases = format!(
        "Move 3 disks from A to B\n{}\nMove 3 disks from B to C\n{}",
        lines[..8].join("\n"),
        lines[8..].join("\n")
    );
    assert_optimal("4", &phases);
}

#[test]
fn a_move_may_be_worded_otherwise_than_the_rest() {
    let text = solution("4", "Move disk {disk} from rod {from} to rod {to}");
    assert_optimal("4", &text.replace("disk 1 from rod", "the top disk from"));
    assert_optimal(
        "4",
        &format!("First, {}", text.replace("disk 4", "disk 4 (the largest)")),
    );
    let (most, last) = text.trim_end().rsplit_once('\n').unwrap();
    assert_optimal("4", &format!("{most}\nFinally, {last}."));
    let thousands = solution("10", "Step {step}: {from} -> {to}").replace("Step 10", "Step 1,0");
    assert_optimal("10", &thousands.replace("Step 1,0:", "Step 10:"));
}

#[test]
fn a_prompt_is_told_from_a_list_too_short_to_recur() {
    let report = check("3", "How many disks? 1: A => C\n2: A => B\n3: A => B");
    assert_eq!(summary(&report), (Verdict::Illegal, 2, None));
}

#[test]
fn a_time_with_an_exponent_is_no_move() {
    for time in ["2e-06", "1E-03", "2.9e-05", "1e+02"] {
        assert_optimal("1", &format!("A-->C\n\n用时：{time} 秒\n"));
        assert_optimal("1", &format!("1 3\n{time}\n"));
    }
}

#[test]
fn a_title_does_not_hide_the_first_of_two_moves_on_its_line() {
    let text = "My list: [('A', 'C'), ('A', 'B')]";
    assert_eq!(
        summary(&check("1 --to B", text)),
        (Verdict::Illegal, 1, None)
    );
    assert_eq!(summary(&check("3", text)), (Verdict::Unfinished, 2, None));
}

#[test]
fn moves_with_little_between_them_are_read_or_doubted_and_never_failed() {
    for (labels, template, separator, verdict) in [
        ("A,B,C", "{from}->{to}", "/", Verdict::Optimal),
        ("1,2,3", "{from}->{to}", "/", Verdict::Optimal),
        ("1,2,3", "peg{from} peg{to}", "\n", Verdict::Optimal),
        (
            "x,y,z",
            "Move 1 disk from {from} to {to}",
            " ",
            Verdict::Optimal,
        ),
        ("red,green,blue", "{from} -> {to}", " ", Verdict::Unreadable),
        ("1,2,3", "{from} {to}", " ", Verdict::Unreadable),
    ] {
        let text = solution(&format!("3 --labels {labels}"), template);
        let text = lines_of(&text).join(separator);
        assert_eq!(check("3", &text).verdict, verdict, "{text}");
    }
}

#[test]
fn a_choice_of_targets_is_no_move_whatever_the_pegs_are_called() {
    for (noun, labels) in [
        ("", "1,2,3"),
        ("T", "1,2,3"),
        ("peg ", "1,2,3"),
        ("", "A,B,C"),
    ] {
        let template = format!("Move from {noun}{{from}} to {noun}{{to}}");
        let mut lines = lines_of(&solution(&format!("3 --labels {labels}"), &template));
        lines[1] += &format!("/{noun}{}", &labels[4..]);
        let report = check("3", lines.join("\n"));
        assert_eq!(
            summary(&report),
            (Verdict::Unreadable, 1, Some(2)),
            "{lines:?}"
        );
    }
}

#[test]
fn the_lines_that_were_passed_over_are_counted_once_each() {
    let text = "Hi. Hello there.\nWelcome\nGo. A -> B\nA -> C\nWait\nB -> C. Well done";
    let reading = check("2", text).reading;
    assert_eq!(reading.passed_over, [1..=2, 5..=5]);
    assert_eq!(reading.passed_over_count, 3);

    let reading = check("6", solution("6", "{from} -> {to}\nok")).reading;
    assert_eq!(reading.passed_over_count, 63);
    assert!(reading.passed_over.len() < 63);

    let reading = check("2", "n = 1\nA -> C\nn = 2\nA -> B\nA -> C\nB -> C").reading;
    assert_eq!(
        (reading.passed_over.len(), reading.passed_over_count),
        (0, 0)
    );
}

#[test]
fn a_prompt_does_not_make_the_line_of_a_move_one_that_was_passed_over() {
    let reading = check("3", format!("Hello\nHow many? {}", solution("3", "text"))).reading;
    assert_eq!(
        (reading.passed_over_count, reading.passed_over),
        (1, vec![1..=1])
    );
}

#[test]
fn a_move_from_the_wrong_support_has_its_own_number() {
    let report = check("2", "(move d1 d2 peg2)\n(move d2 d1 peg3)");
    assert_eq!(report.illegal.unwrap().number, 2);
}
