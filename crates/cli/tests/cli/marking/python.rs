//! What `mark` knows of Python: functions alone, recursion, and the student's own lines.

use serde_json::{Value, json};

use super::{Class, PYTHON, assert_row, python_with_a_slip, row_of};

const CALL: &str = r#"--call 'hanoi({n}, "A", "B", "C")'"#;
const LAST_LINE: &str = "hanoi(int(input()), 'A', 'B', 'C')\n";
const RETURNS: &str = "\
def hanoi(n, a, b, c):
    return hanoi(n - 1, a, c, b) + [(a, c)] + hanoi(n - 1, b, a, c) if n else []
";
const YIELDS: &str = "\
def hanoi(n, a, b, c):
    if n:
        yield from hanoi(n - 1, a, c, b)
        yield f'{a} -> {c}'
        yield from hanoi(n - 1, b, a, c)
";
const LOOPS: &str = "\
def count(n):
    return count(n - 1) + 1 + count(n - 1) if n else 0
def unused(n, a, b, c):
    if n:
        unused(n - 1, a, c, b); print(a, c); unused(n - 1, b, a, c)
n = int(input())
pegs = 'ABC' if n % 2 else 'ACB'
for m in range(1, count(n) + 1):
    print(pegs[(m & m - 1) % 3], '->', pegs[((m | m - 1) + 1) % 3])
";

fn row(program: &str, options: &str) -> Value {
    row_of("a.py", program, &format!("--disks 1..4 {options}"))
}

#[test]
fn a_last_press_of_enter_does_no_harm_unless_strict() {
    let program = format!("{PYTHON}input('Press Enter')");
    assert_row(&row(&program, ""), "pass", "more input");
    assert_row(&row(&program, "--strict"), "crashed", "moves are right");
    let slipped = python_with_a_slip() + "input()";
    assert_row(&row(&slipped, ""), "wrong", "the first call");
}

#[test]
fn the_reason_says_which_option_to_try_and_that_option_works() {
    for (last_line, result, advice, option) in [
        ("", "wrong", "--call", CALL),
        ("hanoi(3, 'A', 'B', 'C')", "fixed_size", "--call", CALL),
        (
            "hanoi(int(input()), *input().split())",
            "crashed",
            "--input",
            r"--input '{n}\nA B C\n'",
        ),
        (
            "n, goal = input().split(); hanoi(int(n), 'A', 'B', goal)",
            "crashed",
            "--input",
            "--input '{n} C'",
        ),
        (
            "import sys; hanoi(int(sys.argv[1]), *'ABC')",
            "crashed",
            "{n}",
            "--run 'python3 {} {n}'",
        ),
    ] {
        let program = PYTHON.replace(LAST_LINE, last_line);
        assert_row(&row(&program, ""), result, advice);
        assert_row(&row(&program, option), "pass", "");
    }
}

#[test]
fn a_call_loads_the_definitions_and_runs_nothing_else() {
    let counts = PYTHON.replace(
        "    if n == 1",
        "    global calls; calls += 1\n    if n == 1",
    );
    let rest = "if __name__ == '__main__':
    calls = 0
    n = int(input('How many?'))
    moves = hanoi(64, 'A', 'B', 'C')
    print('C -> A')
    while True: pass";
    for program in [&counts, RETURNS, YIELDS] {
        assert_row(&row(&format!("{program}{rest}"), CALL), "pass", "");
    }
    assert_row(&row("def towers(n): pass", CALL), "crashed", "NameError");
    let class = Class::new(&[("a.py", PYTHON)]);
    let outcome = class.mark("a.py --call 'hanoi({n}'");
    outcome.assert_refused("not a Python expression");
}

#[test]
fn the_moves_must_come_from_the_recursion() {
    let prints_them = "for move in hanoi(int(input()), *'ABC'): print(move)";
    let appends = PYTHON.replace(
        "print(source, '->', target)",
        "moves.append((source, target))",
    );
    for program in [
        PYTHON.to_owned(),
        format!("{RETURNS}{prints_them}"),
        format!("{YIELDS}{prints_them}"),
        format!("moves = []\n{appends}for move in moves: print(*move)"),
    ] {
        assert_row(&row(&program, "--recursive"), "pass", "");
    }
    assert_row(&row_of("a.py", PYTHON, "--recursive --disks 1"), "pass", "");
    assert_row(&row(RETURNS, &format!("--recursive {CALL}")), "pass", "");
    assert_row(&row(LOOPS, ""), "pass", "");
    let row = row(LOOPS, "--recursive");
    assert_row(&row, "not_recursive", "recursive function");
    assert_eq!(row["score"], 0.0);
}

#[test]
fn a_slip_has_the_students_own_line() {
    let slips = [
        ("source, target, spare)", "source, spare, target)", json!(5)),
        ("spare, source, target)", "source, spare, target)", json!(7)),
        (
            "'->', target)\n    hanoi",
            "'->', spare)\n    hanoi",
            json!(6),
        ),
        (
            "'->', target)\n        ret",
            "'->', spare)\n        ret",
            json!(3),
        ),
        ("'B', 'C'", "'C', 'B'", json!(8)),
        ("hanoi(n - 1, spare, source, target)", "pass", json!(null)),
    ];
    let class = Class::new(&[]);
    for (index, (right, wrong, _)) in slips.iter().enumerate() {
        class.write(format!("{index}.py"), PYTHON.replace(right, wrong));
    }
    let rows = class.rows("0.py 1.py 2.py 3.py 4.py 5.py --disks 1..4");
    for (row, (.., line)) in rows.iter().zip(slips) {
        assert!(row["slip"].is_object() && row["line"] == line, "{row}");
    }
}

#[test]
fn a_call_may_leave_the_function_unnamed() {
    let call = r#"--call '{function}({n}, "A", "B", "C")'"#;
    let helper = "def main(): pass\n";
    let renamed = PYTHON.replace("hanoi", "towers") + helper;
    assert_row(&row(&renamed, call), "pass", "");
    assert_eq!(row(&python_with_a_slip(), call)["line"], 5);
    let twice = renamed + PYTHON;
    assert_row(&row(&twice, call), "crashed", "there are 2");
}
