"""The package as it is installed."""

import doctest
import itertools
import pickle
import re
import signal
import subprocess
import sys
from pathlib import Path

import hanoi_engine
import pytest
from hanoi_engine import Illegal, Move, Puzzle, grade, reward, tasks

ROOT = Path(__file__).parents[3]


def recurse(disks, source, target, spare):
    if disks:
        yield from recurse(disks - 1, source, spare, target)
        yield disks, source, target
        yield from recurse(disks - 1, spare, target, source)


def spelled(moves):
    return "\n".join(f"Move disk {disk} from {source} to {target}" for disk, source, target in moves)


def test_moves_are_those_of_the_recursion_and_come_lazily():
    assert list(Puzzle(6, from_="B", to="a").moves()) == list(recurse(6, "B", "A", "C"))
    assert list(Puzzle(64).moves(skip=2**63 - 1, take=1)) == [Move(64, "A", "C")]
    assert len(list(itertools.islice(Puzzle(200).moves(take=2**100), 5))) == 5


def test_numbers_are_native_at_any_size():
    puzzle = Puzzle(20_000, rules="adjacent")
    step = puzzle.at(3**19_999)
    assert puzzle.count() == 3**20_000 - 1 and step.move == (20_000, "A", "B")
    assert puzzle.locate(step.position).step == 3**19_999
    assert "bits" in repr(step) and "bits" in repr(puzzle.check("A -> B"))
    assert Puzzle(4).at("10").position == [[2], [3], [4, 1]]


def test_positions_are_lists_or_text():
    puzzle = Puzzle([[3], [], [2, 1]], to="2,1//3")
    assert (puzzle.count(), puzzle.distance([[2], [1], [3]]), puzzle.best_moves("2/1/3")) == (5, 1, [(1, "B", "A")])
    assert puzzle.locate("3,2,1//").step is None
    assert (Puzzle(8, pegs=5).proved, Puzzle(8, pegs=5, exact=True).proved) == (False, True)


@pytest.mark.parametrize("pegs", ["ACB", (0, 2, 1), (1, 3, 2)])
def test_moves_are_checked_as_values(pegs):
    moves = list(recurse(15, *pegs))
    assert Puzzle(15).check(moves).verdict == "optimal"
    assert Puzzle(15).check(move[1:] for move in moves).verdict == "optimal"
    assert Puzzle(15).check([*moves[:20_000], (10**30, *moves[20_000][1:])]).illegal == (20_001, None, "wrong_disk")


def test_text_is_checked_and_explained():
    report = Puzzle(3).check("A->C\nA->C", lang="zh")
    assert not report and report.illegal == Illegal(2, 2, "larger_on_smaller") and "违反规则" in report.diagnosis
    assert Puzzle(1).check("A->C", format="arrow").gap.line == 1


@pytest.mark.parametrize("reply", ["", "\ud83d", "\0", "[" * 10**5, "x" * (65 << 20)], ids=len)
def test_no_reply_raises_or_prints(reply, capfd):
    assert Puzzle(3).check_reply(reply).verdict == "empty"
    assert reward([reply], start=[3]) == [0.0]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (lambda: Puzzle("1,2//"), "disk 2 lies on the smaller disk 1"),
        (lambda: Puzzle(-1), "neither a number of disks"),
        (lambda: Puzzle(3, pegs=-1), "negative"),
        (lambda: Puzzle(3).at(8), "there is no step 8"),
        (lambda: Puzzle(3).moves(skip=-1), "negative"),
        (lambda: Puzzle(1).check([(1, 2)]), "--labels"),
        (lambda: tasks(37, kind="tower"), "only 36"),
        (lambda: reward(["A->C"]), "no `start`"),
    ],
)
def test_refusals_are_value_errors(question, words):
    with pytest.raises(ValueError, match=words):
        question()


def test_everything_pickles():
    puzzle = Puzzle(5, rules="cyclic", labels=["左", "中", "右"], to="中")
    for value in (puzzle, puzzle.at(7), puzzle.check("左 -> 右"), puzzle.locate(puzzle.start)):
        assert pickle.loads(pickle.dumps(value)) == value
    assert repr(puzzle) == "Puzzle(5, to='中', rules='cyclic', labels=['左', '中', '右'])"


def test_a_notebook_shows_pictures():
    puzzle = Puzzle(3, labels="<b>,y,z")
    assert all("&lt;b&gt;" in value._repr_svg_() for value in (puzzle, puzzle.start, puzzle.at(2)))
    assert Puzzle(1000)._repr_svg_() is None


def test_tasks_are_graded_and_rewarded():
    made = tasks(20, seed=3, disks=range(3, 6), pegs=4, length="4..9")
    replies = [spelled(Puzzle.from_record(task).moves()) for task in made]
    results = grade([task | {"reply": reply} for task, reply in zip(made, replies, strict=True)] + [{"id": (1, 2)}])
    assert [(it["id"], it["verdict"], it["moves"]) for it in results[:-1]] == [
        (task["id"], "optimal", task["optimum"]) for task in made
    ]
    assert results[-1] == {"id": (1, 2), "line": 21, "error": "the record has no `start`"}
    columns = {name: [task[name] for task in made] for name in made[0]} | {"prompts": None, "trainer_state": object()}
    chats = [[{"role": "assistant", "content": [{"type": "text", "text": reply}]}] for reply in replies]
    assert reward(replies, **columns) == reward(completions=chats, **columns) == [1.0] * 20


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGINT to send")
def test_ctrl_c_ends_a_search_while_other_threads_run():
    script = """
import os, signal, threading, hanoi_engine
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job begins with Ctrl-C ignored.
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
hanoi_engine.Puzzle(14, pegs=4, rules="cyclic", threads=1).count()
print("finished")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (-signal.SIGINT, "")


def test_the_examples_are_true():
    example = subprocess.run([sys.executable, ROOT / "crates/python/examples/rewards.py"], capture_output=True)
    assert b"gives up halfway [0.25, 0.25, 0.25, 0.25]" in example.stdout
    assert doctest.testmod(hanoi_engine) == (0, 4)
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
        assert (
            doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, 0)).failed == 0
        )
