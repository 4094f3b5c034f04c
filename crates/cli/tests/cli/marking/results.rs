//! The result that each kind of output and ending gets, from programs in `sh`.

use serde_json::{Value, json};

use super::{Class, assert_row, row_of};
use crate::assert_chinese;

const RIGHT: &str = "hanoi solve $n";
const SH: &str = "--run 'sh {}'";

/// A folder of programs, each of which begins by reading `n`.
fn class_of(programs: &[(&str, &str)]) -> Class {
    let class = Class::new(&[]);
    for (name, text) in programs {
        class.write(name, format!("read n\n{text}\n"));
    }
    class
}

fn row(program: &str, options: &str) -> Value {
    row_of(
        "a",
        &format!("read n\n{program}"),
        &format!("{SH} {options}"),
    )
}

/// The result and the failing size of one program.
fn result_of(program: &str, options: &str) -> (Value, Value) {
    let row = row(program, options);
    (row["result"].clone(), row["disks"].clone())
}

#[test]
fn each_kind_of_program_gets_its_result() {
    for (program, result, disks) in [
        (RIGHT, "pass", None),
        ("echo How many?; hanoi solve $n --format zh", "pass", None),
        ("hanoi solve $n --to B", "wrong", Some(1)),
        ("hanoi solve $n --take 10", "wrong", Some(4)),
        ("hanoi solve $n --rules adjacent", "wrong", Some(1)),
        ("hanoi solve $n --labels red,green,blue", "pass", None),
        (
            "hanoi solve $n; echo Total moves: $((n * n - n + 1))",
            "wrong",
            Some(4),
        ),
        ("hanoi solve $n | sed '2s/C$/None/'", "unreadable", Some(2)),
        ("true", "wrong", Some(1)),
        ("echo Disks: $n; hanoi solve 1", "fixed_size", Some(2)),
        ("hanoi solve 8", "fixed_size", Some(1)),
        ("printf '\\177ELF\\0\\0'", "unreadable", Some(1)),
        ("test $n -ne 3 && hanoi solve $n", "crashed", Some(3)),
        ("kill -SEGV $$", "crashed", Some(1)),
        ("yes 'A -> C' | head -c 20000000", "timed_out", Some(1)),
        ("yes | head -c 20000000 >&2", "timed_out", Some(1)),
    ] {
        let expected = (json!(result), json!(disks));
        assert_eq!(result_of(program, ""), expected, "{program}");
    }
}

#[test]
fn a_hang_fails_even_after_the_right_moves() {
    for hang in ["sleep 60", "exec >&- 2>&-; sleep 60"] {
        let program = format!("{RIGHT}; {hang}");
        let result = result_of(&program, "--timeout 0.3");
        assert_eq!(result, (json!("timed_out"), json!(1)));
    }
}

#[test]
fn the_puzzle_is_the_one_that_is_set() {
    let options = "--rules adjacent --from B --to A";
    let program = format!("{RIGHT} {options}");
    assert_eq!(result_of(&program, options).0, "pass");
    assert_eq!(result_of(RIGHT, "--rules adjacent").0, "wrong");
    let program = format!("{RIGHT} --pegs 5");
    assert_eq!(result_of(&program, "--pegs 5 --disks 30").0, "pass");
}

#[test]
fn a_choice_of_peg_must_be_the_same_at_every_size() {
    let steady = "hanoi solve $n --to B";
    assert_eq!(result_of(steady, "--to other").0, "pass");
    let by_parity = "hanoi solve $n --labels 0,1,2 --to $((1 + n % 2))";
    let result = result_of(by_parity, "--to other");
    assert_eq!(result, (json!("wrong"), json!(1)));
}

#[test]
fn conventions_come_from_the_largest_run() {
    // Alone, the one move `1 2` could be from the first peg or from the second.
    let program = "hanoi solve $n --labels 0,1,2 --from 1 --format '{from} {to}'";
    assert_eq!(result_of(program, "--from B").0, "pass");
    // Alone, each run would pass, with its own peg taken for the goal.
    let program = "set -- blue pink; shift $((n % 2))
        hanoi solve $n --labels red,blue,pink --to $1";
    assert_eq!(result_of(program, "").0, "wrong");
}

#[test]
fn no_slip_is_blamed_where_some_sizes_are_right() {
    let row = row("set -- B C; shift $((n % 2)); hanoi solve $n --to $1", "");
    assert_eq!(row["score"], 0.5);
    assert_eq!(row["result"], "wrong");
    assert_eq!(row["slip"], Value::Null);
}

#[test]
fn rows_come_in_the_order_given() {
    let class = class_of(&[
        ("slow", "sleep 0.3; hanoi solve $n"),
        ("quick", "echo; echo no; false"),
    ]);
    let outcome = class.mark(&format!("slow quick {SH} --disks 2 --threads 2 --json"));
    let expected = r#"{"program":"slow","result":"pass","disks":null,"slip":null,"reason":"","score":1.0,"line":null}
{"program":"quick","result":"crashed","disks":2,"slip":null,"reason":"it exited with status 1","score":0.0,"line":null}
"#;
    assert_eq!((outcome.exit, &outcome.out[..]), (1, expected));
}

#[test]
fn a_program_is_built_and_each_run_has_a_fresh_folder() {
    let program = "test ! -e litter && touch litter && hanoi solve $1";
    let class = class_of(&[("a {n} b", program), ("broken", "fi")]);
    let build = r#"sh -c 'sh -n "$1" && cp "$1" "$2"' sh {} {out}"#;
    let build = shlex::try_quote(build).unwrap();
    let rows = class.rows(&format!(
        "'a {{n}} b' broken --build {build} --run 'sh {{out}} {{n}}'"
    ));
    assert_row(&rows[0], "pass", "");
    assert_row(&rows[1], "not_built", "broken: ");
    assert!(!class.path("litter").exists());
}

#[test]
fn a_mistake_of_the_user_is_trouble_and_fails_no_student() {
    let class = class_of(&[("a", RIGHT)]);
    for (arguments, words) in [
        ("absent", "cannot open absent"),
        ("a --run 'no-such-tool {}'", "cannot start no-such-tool"),
        ("a --run sh", "put {} in"),
        ("a --run 'sh \"{}'", "quote"),
        ("a --run 'sh {} | head'", "no shell"),
        ("a --run ''", "empty"),
        ("a --build 'cc {} -DN={n}'", "once"),
        ("a --disks 6..1", "smaller end first"),
        ("a --disks 21", "too long to mark"),
        ("a --timeout 0", "above 0"),
        ("a --feedback a", "cannot create a"),
        ("a --allow absent", "cannot open absent"),
        ("a --recursive", "only for Python"),
        ("a --call 'f({n})'", "only for Python"),
        ("a a --gradescope", "one student"),
    ] {
        class.mark(arguments).assert_refused(words);
        assert_chinese(&class.mark(&format!("{arguments} --lang zh")).err);
    }
    assert!(class.mark("a").out.contains("--run says how"));
}

#[test]
fn a_spreadsheet_keeps_names_as_text() {
    let names = ["=1+1.sh", "007", "3-4", "a,\"b\".sh", "张三.sh"];
    let class = class_of(&names.map(|name| (name, RIGHT)));
    let words = shlex::try_join(names).unwrap();
    let csv = class.mark(&format!("{SH} --csv --disks 1 {words}")).out;
    let expected = [
        "\u{feff}program,result,disks,reason,score",
        r#""./=1+1.sh",pass,,"",1.00"#,
        r#""./007",pass,,"",1.00"#,
        r#""./3-4",pass,,"",1.00"#,
        r#""a,""b"".sh",pass,,"",1.00"#,
        r#""张三.sh",pass,,"",1.00"#,
    ];
    assert_eq!(csv, expected.join("\r\n") + "\r\n");
}

#[test]
fn a_slip_is_worded_for_the_size_that_fails() {
    let row = row("hanoi solve $((n + 1))", "");
    assert_row(&row, "wrong", "must be for 1 disk; yours is for 2");
}

#[test]
fn a_stray_exit_status_does_no_harm_unless_strict() {
    let program = format!("{RIGHT}; exit 14");
    assert_row(&row(&program, ""), "pass", "status 14");
    assert_row(&row(&program, "--strict"), "crashed", "moves are right");
    assert_row(
        &row(&format!("echo oops >&2; {program}"), ""),
        "crashed",
        "oops",
    );
    assert_row(
        &row("hanoi solve $n --to B; exit 14", ""),
        "wrong",
        "outermost",
    );
    assert_row(&row("hanoi solve 3; exit 14", ""), "fixed_size", "3 disks");
    assert_row(
        &row("hanoi solve $n --take 10; exit 14", ""),
        "crashed",
        "status 14",
    );
}

#[test]
fn a_program_that_reads_more_is_told_from_one_that_does_not() {
    let asks = "read goal; hanoi solve $n --to ${goal:-B} --take 2";
    assert_row(&row(asks, ""), "wrong", "--input");
    assert_row(&row(asks, r"--input '{n}\nC\n' --disks 1"), "pass", "");
    for program in [
        "hanoi solve $n --take 2",
        "hanoi solve $n --take 2; echo pid $$",
    ] {
        assert!(!row(program, "").to_string().contains("--input"));
    }
}

#[test]
fn the_last_line_suggests_another_peg_when_several_end_there() {
    let other = "hanoi solve $n --to B";
    let class = class_of(&[
        ("a", other),
        ("b", other),
        ("c", "hanoi solve $n --to B --take 9"),
    ]);
    let suggests = |arguments| {
        let table = class.mark(&format!("{SH} {arguments}")).out;
        table.lines().last().unwrap().contains("--to other")
    };
    assert!(suggests("a b c"));
    assert!(!suggests("a c") && !suggests("a b --to C"));
}

#[test]
fn a_goal_that_was_guessed_is_mentioned() {
    let row = row("hanoi solve $n --labels red,green,blue", "");
    assert_row(&row, "pass", "guessed to be `blue`");
}

#[test]
fn a_file_that_a_command_names_is_found_and_can_be_read() {
    let class = class_of(&[("a", "exit 1"), ("driver.sh", RIGHT)]);
    assert_row(&class.rows("a --run 'sh driver.sh {}'")[0], "pass", "");
}

#[test]
fn results_go_to_a_file_that_trouble_leaves_as_it_was() {
    let class = class_of(&[("a", RIGHT)]);
    let outcome = class.mark(&format!("a {SH} --json -o marks"));
    assert_eq!((outcome.exit, &outcome.out[..]), (0, ""));
    class
        .mark("a --run 'no-such-tool {}' -o marks")
        .assert_refused("no-such-tool");
    assert!(class.read("marks").contains(r#""result":"pass""#));
    class
        .mark(&format!("a {SH} -o no/marks"))
        .assert_refused("cannot write no/marks");
}

#[test]
fn titles_and_closing_lines_do_not_fail_a_right_program() {
    for program in [
        "hanoi solve $n; echo \"Successfully moved $n disk(s) from A to C\"",
        "echo 2023010417; hanoi solve $n",
        "hanoi solve $n; echo 2023010417",
        "echo 17; echo Moves: 0; hanoi solve $n",
        "echo 7; hanoi solve $n",
    ] {
        assert_row(&row(program, ""), "pass", "");
    }
    let repeats_a_move = "echo 17; hanoi solve $n | sed 2p";
    assert_row(&row(repeats_a_move, ""), "wrong", "move 3");
}

#[test]
fn a_number_is_a_claim_if_it_varies_or_follows_the_moves_or_has_one_size() {
    for (program, options) in [
        ("echo Moves: $((n * 2)); hanoi solve $n", ""),
        ("hanoi solve $n; echo Moves: 0", ""),
        ("echo 17; hanoi solve $n; echo Moves: $((n * 2))", ""),
        ("echo Moves: 17; hanoi solve $n", "--disks 3"),
    ] {
        assert_row(&row(program, options), "wrong", "`Moves: ");
    }
}

#[test]
fn moves_are_not_failed_where_a_larger_output_shows_that_they_may_be_misread() {
    let program = "[ $n = 1 ] && echo A '->' B || hanoi solve $n | sed '2s/to .$/to None/'";
    assert_row(&row(program, ""), "unreadable", "6 disks cannot be read");
    let right_at_last = "[ $n = 6 ] && exec hanoi solve 6\n".to_owned() + program;
    assert_eq!(result_of(&right_at_last, ""), (json!("wrong"), json!(1)));
}
