//! Verdicts, against the oracle's distances.

use hanoi_engine::{
    Checker, Goal, Language, Move, Peg, Position, Puzzle, ReadOptions, Reason, Remedy, Search,
    Style, Verdict, Written,
};

use crate::reading::{check, solution};
use crate::{Dice, oracle, puzzle, three_peg_rules};

fn without_room(arguments: &str, text: &str) -> hanoi_engine::Report {
    let puzzle = puzzle(arguments).with_search(Search {
        memory: 10_000,
        ..Search::default()
    });
    puzzle.check(text.as_bytes(), &Style::Output).unwrap()
}

/// Plays a walk that is mostly optimal, and compares every field with what the oracle sees.
fn audit_a_walk(puzzle: &Puzzle, dice: &mut Dice) {
    let distance = |stacks: &oracle::Stacks| {
        let reached = oracle::distances(puzzle.rules(), &Position::from_stacks(stacks).unwrap());
        reached
            .iter()
            .filter(|(stacks, _)| puzzle.is_goal(&Position::from_stacks(stacks).unwrap()))
            .map(|(_, &d)| d)
            .min()
            .unwrap()
    };
    let (mut checker, mut stacks) = (Checker::new(puzzle).unwrap(), puzzle.start().stacks());
    let (optimum, mut detour, mut reached) = (distance(&stacks), None, None);
    let (mut here, length) = (optimum, optimum + [0, 0, 1, 3][dice.below(4)]);
    for number in 1..=length {
        reached = reached.or((here == 0).then_some(number - 1));
        let options: Vec<_> = oracle::successors(puzzle.rules(), &stacks)
            .into_iter()
            .map(|(step, next)| (step, distance(&next), next))
            .collect();
        let best: Vec<Move> = options
            .iter()
            .filter(|option| option.1 < here)
            .map(|option| option.0)
            .collect();
        assert_eq!(puzzle.best_moves(&checker.position()).unwrap(), best);
        assert_eq!(
            puzzle
                .hint(&checker.position())
                .unwrap()
                .map(|hint| best.contains(&hint)),
            best.first().map(|_| true)
        );
        let careless = best.is_empty() || dice.below(2 * length as usize) == 0;
        let options: Vec<_> = options
            .into_iter()
            .filter(|option| careless || option.1 < here)
            .collect();
        let (step, left, next) = options[dice.below(options.len())].clone();
        detour = detour.or((left >= here).then_some(number));
        (stacks, here) = (next, left);
        assert!(checker.play(step));
        assert_eq!(checker.remaining().unwrap(), Some(here.into()));
    }
    let report = checker.finish().unwrap();
    let verdict = match (here, length == optimum) {
        (0, true) => Verdict::Optimal,
        (0, false) => Verdict::Solved,
        _ => Verdict::Unfinished,
    };
    assert_eq!(
        (report.verdict, report.moves, report.position.stacks()),
        (verdict, length, stacks)
    );
    assert_eq!(
        (
            report.first_detour.map(|it| it.number),
            report.goal_reached_at
        ),
        (detour, reached.or((here == 0).then_some(length)))
    );
}

#[test]
fn random_walks_are_judged_by_distance() {
    let mut dice = Dice::new(4);
    let more_pegs: Vec<_> = (0..12).map(|_| dice.rules(4)).collect();
    for (rules, round) in three_peg_rules()
        .into_iter()
        .chain(more_pegs)
        .flat_map(|rules| (0..4).map(move |round| (rules.clone(), round)))
    {
        let (start, goal) = (
            dice.position(3, rules.pegs()),
            dice.position(3, rules.pegs()),
        );
        let goal = if round == 0 {
            Goal::AnyTower
        } else {
            Goal::Position(goal)
        };
        audit_a_walk(&Puzzle::new(rules, start, goal).unwrap(), &mut dice);
    }
}

#[test]
fn the_first_reason_that_holds_is_given() {
    let puzzle = puzzle("2/1/3 --rules A:B,B:C,C:A,B:A --to A");
    let reason = |disk, from, to| {
        puzzle
            .check_moves([Written::new(disk, Peg(from), Peg(to))])
            .unwrap()
            .illegal
            .map(|it| it.reason)
    };
    assert_eq!(reason(Some(9), 3, 3), Some(Reason::NoSuchPeg));
    assert_eq!(reason(None, 0, 3), Some(Reason::NoSuchPeg));
    assert_eq!(reason(Some(9), 1, 1), Some(Reason::SamePeg));
    assert_eq!(reason(Some(1), 2, 1), Some(Reason::WrongDisk));
    assert_eq!(reason(Some(3), 2, 1), Some(Reason::Forbidden));
    assert_eq!(reason(None, 0, 1), Some(Reason::LargerOnSmaller));
    assert_eq!(reason(Some(1), 1, 2), None);
    assert_eq!(
        check("3 --rules cyclic", "Move disk 7 from C to B")
            .illegal
            .unwrap()
            .reason,
        Reason::EmptyPeg
    );
}

#[test]
fn a_presumed_optimum_is_never_called_optimal() {
    let report = check("20 --pegs 5", solution("20 --pegs 5", "text")).to_json();
    assert_eq!(
        (&report["verdict"], &report["proved"], &report["score"]),
        (&"solved".into(), &false.into(), &1.0.into())
    );
    assert_eq!(
        check("40 --pegs 4", solution("40 --pegs 4", "text")).verdict,
        Verdict::Optimal
    );
}

#[test]
fn legality_is_judged_where_distance_is_out_of_reach() {
    let report = without_room(
        "40 --pegs 4 --rules cyclic",
        "A -> B\nB -> C\nA -> B\nB -> C",
    );
    assert_eq!(
        (
            report.illegal.unwrap().number,
            report.optimum,
            report.remaining
        ),
        (4, None, None)
    );
    let twice = solution("14 --pegs 4", "arrow") + "D -> A\nA -> D\n";
    let report = check("14 --pegs 4", twice);
    assert_eq!(
        (report.verdict, report.remaining, report.goal_reached_at),
        (Verdict::Solved, Some(0u8.into()), Some(113))
    );
}

#[test]
fn scores_rank_answers_by_progress() {
    let best = solution("3", "arrow");
    let first = |moves| best.lines().take(moves).collect::<Vec<_>>().join("\n");
    let score = |text: &str| check("3", text).score();
    assert_eq!(
        [
            score(&best),
            score(&format!("{best}C -> A\nA -> C")),
            score(&first(6)),
            score(&first(1))
        ],
        [1.0, 0.5 + 7.0 / 18.0, 3.0 / 7.0, 0.5 / 7.0]
    );
    assert_eq!(
        [
            score(""),
            score("A -> B"),
            score("A -> C\nC -> A"),
            score("B -> C")
        ],
        [0.0; 4]
    );
    assert_eq!(score(&format!("{best}A -> B")), 0.5);
    assert_eq!(
        [
            check("3 --to A", "A->B\nB->A").score(),
            check("3 --to A", "").score()
        ],
        [0.5 + 1.0 / 6.0, 1.0]
    );
    // Out of reach, one of twenty misplaced disks has come home.
    let far = "20/19,18,17,16,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1//";
    assert_eq!(without_room(far, "A -> D").score(), 0.5 / 20.0);
    // Half of a distance that no float can hold.
    let mut report = check("1099", "");
    report.remaining = Some(hanoi_engine::Count::ONE << 1098);
    assert_eq!(report.score(), 0.25);
}

#[test]
fn common_mistakes_are_named() {
    let right = solution("4", "arrow");
    let on_b = solution("2 --to B", "text");
    for (disks, text, advice, remedy) in [
        (
            "4",
            solution("4 --to B", "text"),
            "built on B instead of C",
            Some(Remedy::Goal(Peg::B)),
        ),
        (
            "4",
            solution("3", "text"),
            "for 3 disks, not 4",
            Some(Remedy::Disks(3)),
        ),
        (
            "4",
            solution("5", "arrow"),
            "more than 4 disks",
            Some(Remedy::Disks(5)),
        ),
        (
            "4",
            solution("6", "text"),
            "more than 4 disks",
            Some(Remedy::Disks(6)),
        ),
        ("4", right.clone() + "C -> A", "reached at step 15", None),
        ("4", right.repeat(2), "printed twice", None),
        (
            "4",
            "A -> B\nB -> C\nC -> A\nA -> C\n".into(),
            "as they did after move 2",
            None,
        ),
        ("4", "A -> C\nC -> A\n".into(), "back at the start", None),
        ("2", on_b + "Move disk 1 from A to C", "a best move", None),
        ("3", "A -> Q".into(), "the labels option", None),
        (
            "3",
            "Move disk 3 from A to B".into(),
            "disk 1 is the smallest",
            None,
        ),
        (
            "3",
            "A -> C\nA -> C".into(),
            "a best move 2 is disk 2 from A to B",
            None,
        ),
    ] {
        let diagnosis = check(disks, &text).diagnose(Language::English).unwrap();
        assert!(diagnosis.advice[0].contains(advice), "{text}\n{diagnosis}");
        assert_eq!(diagnosis.remedies.first(), remedy.as_ref(), "{text}");
    }
}

#[test]
fn a_slip_is_named_from_the_moves_after_the_illegal_one_too() {
    let text = "A -> C\nA -> C\nB -> C\n";
    assert!(check("2", text).slip.is_some());
    let report = check("2", format!("{text}A -> B\nC -> None\n"));
    assert_eq!((report.slip, report.reading.lines), (None, Some(1..=2)));
    assert_eq!(check("2", solution("2", "text")).slip, None);
}

#[test]
fn a_diagnosis_counts_the_excess_in_either_language() {
    let report = check("3", solution("3 --rules adjacent", "text"));
    let [english, chinese] =
        [Language::English, Language::Chinese].map(|language| report.diagnose(language).unwrap());
    assert_eq!(english.headline, "26 moves, 19 more than the 7 needed");
    assert_eq!(chinese.headline, "用 26 步完成，比最少的 7 步多 19 步");
    assert_eq!(
        (english.marks[0].0.line, english.marks[0].1.as_str()),
        (1, "move 1 is the first detour")
    );
}

#[test]
fn tall_towers_are_played_out_after_a_detour() {
    for arguments in ["63 --pegs 5", "64 --pegs 5", "65 --pegs 5", "130 --pegs 70"] {
        let puzzle = puzzle(arguments);
        let moves: Vec<Move> = puzzle.solve().unwrap().moves().collect();
        let there_and_back = [moves[0], moves[0].reversed()];
        let last = moves[moves.len() - 1];
        let report = puzzle
            .check_moves([&there_and_back, &moves[..], &[last.reversed(), last]].concat())
            .unwrap();
        assert_eq!(
            (report.verdict, report.goal_reached_at),
            (Verdict::Solved, Some(moves.len() as u64 + 2))
        );
        // Just before the largest disk moves, every other peg but its target holds a smaller one.
        let largest = moves
            .iter()
            .position(|step| step.disk == puzzle.disks())
            .unwrap();
        let report = puzzle
            .check_moves(
                [
                    &moves[..largest],
                    &[Move {
                        to: Peg::B,
                        ..moves[largest]
                    }],
                ]
                .concat(),
            )
            .unwrap();
        assert_eq!(report.illegal.unwrap().reason, Reason::LargerOnSmaller);
        assert_eq!(
            report.position.stacks(),
            oracle::replay(puzzle.rules(), puzzle.start(), moves[..largest].to_vec())
        );
    }
}

#[test]
#[cfg(feature = "teach")]
fn a_replay_has_every_legal_move_and_no_other() {
    use hanoi_engine::Timeline;

    let text = format!("A -> B\nB -> A\n{}B -> A\n", solution("6", "arrow"));
    let timeline = Timeline::replaying(&puzzle("6"), text.as_bytes(), &Style::Output).unwrap();
    let moves: Vec<Move> = (3..=65u8)
        .map(|step| timeline.at(&step.into()).unwrap().last_move.unwrap())
        .collect();
    assert!(puzzle("6").solve().unwrap().moves().eq(moves) && *timeline.length() == 65u8.into());
    assert_eq!(
        timeline
            .report()
            .unwrap()
            .illegal
            .as_ref()
            .unwrap()
            .place
            .as_ref()
            .unwrap()
            .line,
        66
    );
    assert_eq!(
        puzzle("6")
            .check_watching(text.as_bytes(), &Style::Output, |checker| checker.moves()
                < 40)
            .unwrap()
            .moves,
        40
    );
}

#[test]
fn each_kind_of_outcome_is_worded_as_it_was() {
    let arrows = solution("2", "arrow");
    let noisy = "step\n".to_owned() + &solution("3", "arrow").replace('\n', "\nnext\n");
    let reports = [
        check("2", &arrows),
        check("2", "I give up."),
        check("2", "A -> A"),
        check("2", "A -> B\nA -> D"),
        check("2", "Move disk 2 from A to C"),
        check("2", "Move disk 1 from A to B\nMove disk 7 from A to C"),
        check("2", "Move disk 1 from A to B\nMove disk 1 from A to C"),
        check("2 --rules cyclic", "A -> C"),
        check("2", "A -> B\n...\nB -> C"),
        check("2", "[[1,0,1],[2,0,2],[1,"),
        check("2", "A -> B\nA -> None\nA -> C"),
        check("2", format!("{arrows}Total moves: 4")),
        check("2", "[[2, 1], [], []]\n[[], [1], [2]]"),
        check("2", solution("2 --labels red,green,blue", "text")),
        check("2", "A -> B\nB -> A"),
        check("2", "One\nTwo\nThree\nB -> C"),
        check("2", format!("{arrows}B -> A")),
        check("3", noisy),
        check("20 --pegs 5", solution("20 --pegs 5", "arrow")),
        check(
            "20 --pegs 5",
            solution("20 --pegs 5", "arrow") + "E -> A\nA -> E",
        ),
        without_room("9 --pegs 4 --rules star", "A -> B"),
        without_room(
            "6 --pegs 4 --rules star",
            &solution("6 --pegs 4 --rules star", "arrow"),
        ),
        puzzle("2")
            .check_moves([Written::new(None, Peg::B, Peg::C)])
            .unwrap(),
    ];
    let mut worded = String::new();
    for report in reports {
        let diagnosis = report.diagnose(Language::English).unwrap();
        worded += &format!("{}\n{diagnosis}\n\n", report.to_json());
    }
    insta::assert_snapshot!(worded);
}

#[test]
fn every_rule_still_holds_after_a_detour() {
    for pegs in [3, 100] {
        let puzzle = puzzle(&format!("3 --rules adjacent --pegs {pegs}")).with_search(Search {
            memory: 0,
            ..Search::default()
        });
        let reason = |disk, from, to| {
            let moves = [(None, 0, 1), (None, 1, 0), (None, 0, 1), (disk, from, to)];
            puzzle
                .check_moves(moves.map(|(disk, from, to)| Written::new(disk, Peg(from), Peg(to))))
                .unwrap()
                .illegal
                .map(|it| it.reason)
        };
        let reasons = [
            reason(None, 0, 2),
            reason(Some(2), 1, 2),
            reason(None, 0, 1),
            reason(None, 2, 1),
            reason(None, 1, 1),
            reason(None, 1, 130),
        ];
        assert_eq!(
            reasons.map(Option::unwrap),
            [
                Reason::Forbidden,
                Reason::WrongDisk,
                Reason::LargerOnSmaller,
                Reason::EmptyPeg,
                Reason::SamePeg,
                Reason::NoSuchPeg
            ]
        );
        assert!(reason(Some(1), 1, 2).is_none() && reason(None, 1, 66).is_some());
    }
}

#[test]
fn advice_is_given_only_for_the_mistake_that_it_names() {
    for (arguments, text, advice, is_given) in [
        ("3", "Move disk 3 from A to B", "is the smallest", true),
        ("3", "Move disk 2 from A to B", "is the smallest", false),
        ("3", "A -> C\nC -> A", "circle", true),
        ("3", "A -> C\nC -> A\nB -> A", "circle", false),
        ("2 --to A", "A -> C\nA -> C", "twice", false),
    ] {
        let diagnosis = check(arguments, text).diagnose(Language::English).unwrap();
        assert_eq!(diagnosis.to_string().contains(advice), is_given, "{text}");
    }
}

#[test]
fn moves_that_are_listed_keep_their_sources_and_their_doubts() {
    let puzzle = puzzle("3");
    let listed = puzzle.moves_in("disk 1 to C\ndisk 1 to B\nA -> D", &Style::Output.into());
    assert_eq!(listed.unwrap()[1].from, Peg::C);

    let problem = |text: &str, strict| {
        let options = ReadOptions {
            strict,
            ..ReadOptions::default()
        };
        puzzle.moves_in(text, &options).unwrap_err().to_string()
    };
    assert_ne!(
        problem("A -> C\nHello\nA -> B", true),
        problem("A -> C\nA -> None\nA -> B", true)
    );

    for (position, is_wrong) in [("[[2, 3], [], [1]]", false), ("[[3, 1], [], [2]]", true)] {
        let last = puzzle.last_move_in(format!("A -> C\n{position}"), &Style::Reply.into());
        assert_eq!(last.unwrap().unwrap().wrong_position.is_some(), is_wrong);
    }
}
