"""The puzzle, and the questions that can be asked of it."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from . import _engine
from ._values import Gap, Illegal, Location, Move, Position, Report, Step, brief

Stacks = Sequence[Sequence[int]]
OPTIONS = ("start", "from", "to", "rules", "pegs", "labels")


def to_json(value: object) -> str:
    """NumPy's arrays and numbers, as tables hand them out, count as lists and numbers."""
    return json.dumps(value, default=lambda other: other.tolist() if hasattr(other, "tolist") else str(other))


def _as_option(value: object) -> str:
    return value if isinstance(value, str) else to_json(value)


def _encodable(text: str | bytes) -> str | bytes:
    """A reply that was cut off can end in half a character, which UTF-8 cannot hold."""
    return text if isinstance(text, bytes) or text.isascii() else text.encode(errors="replace")


class Puzzle:
    """A puzzle, stated with the options of the `hanoi` command.

    `start` is a number of disks or a position, such as `[[3, 2], [1], []]` or `"3,2/1/"`. `from_` is a peg, and `to`
    is a peg, a position or `"any"`. `rules` is classic, adjacent, cyclic, star, or moves like `"A:B,B:C,C:A"`.
    `exact`, `memory` (in bytes) and `threads` govern the search that four or more pegs may need.
    """

    def __init__(
        self,
        start: int | str | Stacks,
        *,
        from_: int | str | None = None,
        to: int | str | Stacks | None = None,
        rules: str | None = None,
        pegs: int | None = None,
        labels: str | Sequence[int | str] | None = None,
        exact: bool = False,
        memory: int | None = None,
        threads: int | None = None,
    ) -> None:
        given = {"from_": from_, "to": to, "rules": rules, "pegs": pegs, "labels": labels}
        given |= {"exact": exact or None, "memory": memory, "threads": threads}
        self._start = start
        self._options: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
        names = labels.split(",") if isinstance(labels, str) else None if labels is None else list(map(str, labels))
        texts = [None if value is None else _as_option(value) for value in (from_, to, rules)]
        try:
            self._native = _engine.Puzzle((_as_option(start), texts, pegs, names), (exact, memory, threads))
        except OverflowError:
            raise ValueError("pegs, memory or threads is negative or too large") from None
        self.disks, self.rules, self.labels = self._native.board()
        self.pegs = len(self.labels)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "Puzzle":
        """The puzzle of a task, or of a record for `grade`."""
        if record.get("start") is None:
            raise ValueError("the record has no `start`")
        options: dict[str, Any] = {"from_" if name == "from" else name: record.get(name) for name in OPTIONS}
        return cls(**options)

    @property
    def start(self) -> Position:
        """The position at step 0."""
        return Position(self._native.ends()[0], self.labels)

    @property
    def goal(self) -> Position | None:
        """Where the disks must end; None if any tower will do."""
        goal = self._native.ends()[1]
        return None if goal is None else Position(goal, self.labels)

    @property
    def proved(self) -> bool:
        """Whether `count()` is proved to be the fewest moves. For a tower on five or more pegs it is only presumed."""
        return self._native.count()[1]

    def count(self) -> int:
        """The number of moves in a shortest solution. See also `proved`."""
        return self._native.count()[0]

    def at(self, k: int | str) -> Step:
        """Move `k` and the position after it, found without playing the moves before it."""
        step, move, disk_move, stacks = self._native.at(k)
        return Step(step, None if move is None else Move(*move), disk_move, Position(stacks, self.labels))

    def moves(self, skip: int | str = 0, take: int | str | None = None) -> Iterator[Move]:
        """The moves after the first `skip`, lazily, and at most `take` of them."""
        return (Move(*move) for move in self._native.moves(skip, take))

    def locate(self, position: str | Stacks) -> Location:
        """Where a position lies on some shortest solution, and the moves left from it."""
        return Location(*self._native.locate(_as_option(position)))

    def distance(self, position: str | Stacks) -> int:
        """The fewest moves from a position to the goal."""
        return self._native.distance(_as_option(position))

    def best_moves(self, position: str | Stacks) -> list[Move]:
        """Every move from a position that brings the goal one nearer."""
        return [Move(*move) for move in self._native.best_moves(_as_option(position))]

    def check(
        self, moves: str | bytes | Iterable[Sequence[int | str]], *, format: str | None = None, lang: str = "en"
    ) -> Report:
        """Judge a program's output in any shape, or moves given as `(disk, from, to)` or `(from, to)`.

        With `format`, a text must be exactly what that template writes.
        """
        if isinstance(moves, str | bytes):
            return self._report(*self._native.check_text(_encodable(moves), format, lang))
        return self._report(*self._native.check_moves(moves, lang))

    def check_reply(self, text: str | bytes, *, lang: str = "en") -> Report:
        """Judge the final answer in free text. Every text gets a verdict."""
        return self._report(*self._native.check_reply(_encodable(text), lang))

    def _report(self, text: str, optimum: int | None, remaining: int | None, diagnosis: str) -> Report:
        found = json.loads(text) | {"optimum": optimum, "remaining": remaining, "diagnosis": diagnosis}
        found["illegal"] = found["illegal"] and Illegal(**found["illegal"])
        found["gap"] = found["gap"] and Gap(**found["gap"])
        found["position"] = Position(found["position"], self.labels)
        return Report(**found)

    def _identity(self) -> tuple[object, ...]:
        return self.rules, *self.labels, str(self._native.ends())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self._start,)

    def __repr__(self) -> str:
        options = (f", {name}={brief(value)}" for name, value in self._options.items())
        return f"Puzzle({brief(self._start)}{''.join(options)})"

    def _repr_svg_(self) -> str | None:
        goal = self.goal
        towers = [name for name, stack in zip(self.labels, goal or [], strict=False) if stack]
        wanted = "any tower" if goal is None else f"a tower on {towers[0]}" if len(towers) == 1 else str(goal)
        return _engine.picture(self.start, self.labels, f"Goal: {wanted} · rules: {self.rules}")
