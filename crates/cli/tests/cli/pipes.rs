//! Pipes with every kind of reader: slow, splicing, non-blocking and gone.

use std::io::{PipeReader, PipeWriter, Read, pipe};
use std::thread::sleep;
use std::time::Duration;

use crate::{Outcome, command, hanoi};

/// The moves of a tower, from a method that takes no shortcut to the pipe.
fn expected(disks: u32) -> Vec<u8> {
    let outcome = hanoi(&format!("solve {disks} --method recursive"));
    outcome.out.into_bytes()
}

/// What a reader that pauses after each odd-sized piece gets from the command.
fn read_slowly(arguments: &str, (mut reader, writer): (PipeReader, PipeWriter)) -> Vec<u8> {
    let arguments = arguments.split(' ');
    let mut child = command().args(arguments).stdout(writer).spawn().unwrap();
    let mut bytes = Vec::new();
    while reader
        .by_ref()
        .take(70_001)
        .read_to_end(&mut bytes)
        .unwrap()
        > 0
    {
        sleep(Duration::from_millis(2));
    }
    assert!(child.wait().unwrap().success());
    bytes
}

#[test]
fn a_slow_reader_gets_the_same_bytes() {
    assert!(read_slowly("solve 17", pipe().unwrap()) == expected(17));
}

/// Runs the command on `input`, with the reader of its output gone before it starts.
fn into_closed_pipe(arguments: &str, input: &str) -> Outcome {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let (_, writer) = pipe().unwrap();
    let mut command = command();
    command.args(arguments.split(' '));
    command.stdin(file.reopen().unwrap()).stdout(writer);
    command.output().unwrap().into()
}

#[test]
fn a_closed_pipe_is_quiet_and_hides_no_verdict() {
    let long_list = hanoi("solve 14").out;
    let records = "{\"start\":1,\"reply\":\"A -> C\"}\n".repeat(50_000) + "oops\n";
    for (arguments, input, exit) in [
        ("solve 64", "", 0),
        ("solve 64 --format csv", "", 0),
        ("solve 64 --method binary", "", 0),
        #[cfg(unix)]
        ("solve 64 -o /dev/stdout", "", 0),
        ("count 1e6", "", 0),
        ("--help", "", 0),
        ("locate 3 3,2/1/", "", 1),
        ("check 1", "A -> C", 0),
        ("check 1", "B -> C", 1),
        ("check 1 --json", "B -> C", 1),
        ("check 1 --trace", "A -> C", 0),
        ("check 2 --trace", "A -> C\nA -> C", 1),
        ("check 14 --trace", &long_list, 2),
        ("grade", &records, 2),
    ] {
        let outcome = into_closed_pipe(arguments, input);
        assert_eq!((outcome.exit, &outcome.err[..]), (exit, ""), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::io::Write;
    use std::process::Stdio;

    use rustix::pipe::{SpliceFlags, splice};

    use super::*;
    use crate::shell;

    #[test]
    fn a_non_blocking_pipe_is_waited_for() {
        for arguments in [
            "solve 17",
            "solve 13",
            "solve 17 --format csv",
            "solve 15 -o /dev/stdout",
            "count 1e6",
            "tasks --count 300",
        ] {
            let (reader, writer) = pipe().unwrap();
            rustix::io::ioctl_fionbio(&writer, true).unwrap();
            let bytes = read_slowly(arguments, (reader, writer));
            assert!(bytes == hanoi(arguments).out.as_bytes(), "{arguments}");
        }
    }

    #[test]
    fn non_blocking_input_is_waited_for() {
        let (reader, mut writer) = pipe().unwrap();
        rustix::io::ioctl_fionbio(&reader, true).unwrap();
        let mut check = command();
        check.args(["check", "1"]).stdin(reader);
        let mut child = check.stdout(Stdio::null()).spawn().unwrap();
        sleep(Duration::from_millis(200));
        writer.write_all(b"A -> C\n").unwrap();
        drop(writer);
        assert!(child.wait().unwrap().success());
    }

    #[test]
    fn spliced_pages_are_still_right_after_the_writer_has_gone() {
        assert!(spliced_onward(&["solve", "15"]) == expected(15));
        // These lines never repeat, and fill more than one huge page.
        let numbers: String = (1..1 << 19).map(|step| format!("{step}\n")).collect();
        assert!(spliced_onward(&["solve", "19", "--format", "{step}"]) == numbers.as_bytes());
        // On four pegs, a block may share its text with the pattern that it was made from.
        let written = crate::hanoi("solve 110 --pegs 4 -o /dev/stdout").out;
        assert!(spliced_onward(&["solve", "110", "--pegs", "4"]) == written.as_bytes());
    }

    /// A command's output, held in other pipes until the command has ended.
    fn spliced_onward(arguments: &[&str]) -> Vec<u8> {
        let mut solve = command();
        solve.args(arguments).stdout(Stdio::piped());
        let mut child = solve.spawn().unwrap();
        let source = child.stdout.take().unwrap();
        let mut held = Vec::new();
        loop {
            let (reader, writer) = pipe().unwrap();
            let moved = splice(&source, None, &writer, None, 1 << 16, SpliceFlags::empty());
            if moved.unwrap() == 0 {
                break;
            }
            held.push(reader);
        }
        assert!(child.wait().unwrap().success());
        let mut bytes = Vec::new();
        for mut reader in held {
            reader.read_to_end(&mut bytes).unwrap();
        }
        bytes
    }

    #[test]
    fn a_full_disk_is_trouble() {
        for arguments in [
            "solve 3 > /dev/full",
            "solve 20 > /dev/full",
            "count 3 > /dev/full",
            "check 0 > /dev/full",
            "--help > /dev/full",
            "solve 3 -o /dev/full",
        ] {
            shell(".".as_ref(), &format!("hanoi {arguments}")).assert_refused("No space left");
        }
    }

    #[test]
    fn a_search_past_a_ulimit_is_refused() {
        for limit in ["-v 400000", "-d 200000"] {
            let line = format!("ulimit {limit}; hanoi census 21 --pegs 4 --memory 1TiB");
            shell(".".as_ref(), &line).assert_refused("MiB");
        }
    }
}
