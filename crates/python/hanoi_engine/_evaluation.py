"""Tasks, grades and rewards for language models."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from . import _engine
from ._puzzle import OPTIONS, Puzzle, to_json

Span = int | str | range | tuple[int, int]


def _ends(span: Span) -> list[int]:
    if isinstance(span, range):
        return [span.start, span.stop - 1]
    ends = span.split("..") if isinstance(span, str) else [span] if isinstance(span, int) else span
    return [int(ends[0]), int(ends[-1])]


def tasks(
    count: int = 100,
    *,
    seed: int = 0,
    disks: Span = (3, 8),
    kind: str = "any",
    length: Span | None = None,
    split: str | None = None,
    rules: str | None = None,
    pegs: int | None = None,
    labels: str | Sequence[int | str] | None = None,
) -> list[dict[str, Any]]:
    """The records of `hanoi tasks`, with `optimum` as an int.

    `disks` and `length` are a number, a `range`, or both ends included, as `(3, 8)` or `"3..8"`. `kind` is tower,
    gather or any. The splits `"train"` and `"test"` never share a puzzle.
    """
    like = Puzzle(0, rules=rules, pegs=pegs, labels=labels)._native
    try:
        made = like.tasks((count, seed, _ends(disks)), kind, None if length is None else _ends(length), split)
    except OverflowError:
        raise ValueError("count, seed or disks is negative or too large") from None
    return [json.loads(text) | {"optimum": optimum} for text, optimum in made]


def grade(records: Iterable[Mapping[str, Any]], *, threads: int | None = None) -> list[dict[str, Any]]:
    """The results of `hanoi grade`, in order, with `optimum` and `remaining` as ints.

    A record is a task with a `reply`. One that cannot be used gives `id`, `line` and `error`, and raises nothing.
    """
    records = list(records)
    lines = (to_json({name: record.get(name) for name in (*OPTIONS, "reply")}) for record in records)
    results = []
    for record, (text, optimum, remaining) in zip(
        records, _engine.grade("\n".join(lines).encode(), threads), strict=True
    ):
        result = json.loads(text) | {"id": record.get("id")}
        results.append(result if "error" in result else result | {"optimum": optimum, "remaining": remaining})
    return results


def _text(completion: Any) -> str:
    """A completion is a string, or messages of which the assistant's last counts."""
    if isinstance(completion, str):
        return completion
    said = [message.get("content") for message in completion or [] if message.get("role", "assistant") == "assistant"]
    content = said[-1] if said else None
    return content if isinstance(content, str) else "".join(part.get("text") or "" for part in content or [])


def reward(completions: Sequence[Any], **columns: Any) -> list[float]:
    """A score from 0 to 1 for each completion, in the form that TRL's trainers call.

    The columns of `tasks` state the puzzles, and all others are ignored.
    """
    puzzles = {name: columns[name] for name in OPTIONS if name in columns}
    records = [
        {name: column[row] for name, column in puzzles.items()} | {"reply": _text(completion)}
        for row, completion in enumerate(completions)
    ]
    results = grade(records)
    for record, result in zip(records, results, strict=True):
        if "error" in result:
            # This raises if the puzzle is at fault. A reply never does.
            Puzzle.from_record(record)
    return [result.get("score", 0.0) for result in results]
