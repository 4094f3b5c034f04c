"""Runs a student's Python program, and notes where in it each piece of output was written.

The page imports this module and calls `run`. `hanoi mark` runs it as a script: see `stand_in` and `serve_lines`.
It needs Python 3.8, and nothing but the standard library.
"""

from __future__ import annotations

import ast
import io
import json
import os
import reprlib
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stdout, suppress
from types import CodeType, FrameType, ModuleType
from typing import Any

FILE = "program.py"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign)


def run(source: str, stdin: str = "", call: str | None = None, most_bytes: int = 1 << 20) -> dict[str, Any]:
    """Runs `source` as the main module, with `stdin` as its input. The result is plain data, fit for JSON.

    With `call`, only the definitions are loaded, and that expression is evaluated. Its output is what it prints, or
    else what it returns.

    writes      `{"text", "line", "call"}` for each write. `call` is an index into `calls`, or None at the top level.
    calls       `{"function", "arguments", "line", "caller"}` for each call that led to a write. `arguments` has the
                text of each value on entry, by name. `line` is where it was called, in the call `caller`.
    error       None, or `{"kind", "line", "message"}`. The kinds are `syntax`, `exception`, `recursion` (endless),
                `input` (it asked for more than `stdin` holds), `exit` (with failure) and `flood` (past `most_bytes`).
    read_input  Whether it read from `stdin`.
    recursive   Whether its moves come from a recursive function.
    slip_lines  The line for each kind of slip, such as `first_call`, where the source leaves no doubt. A slip whose
                `written` is null is a statement that is missing, and has no line.

    Lines count from 1, and any of them may be None. An endless loop is for the caller to stop.
    """
    tracer = StackTracer(FILE, most_bytes)
    given = io.BytesIO(stdin.encode())
    saved = sys.stdin, sys.stdout, sys.argv, sys.modules["__main__"], sys.getrecursionlimit()
    # A wrapper closes its stream when it is dropped, so this one is kept until `given` has been asked.
    sys.stdin = reader = io.TextIOWrapper(given, encoding="utf-8")
    sys.argv = [FILE]
    try:
        error = tracer.execute(source, call)
    finally:
        sys.stdin, sys.stdout, sys.argv, sys.modules["__main__"], depth = saved
        sys.setrecursionlimit(depth)
    return {
        "writes": tracer.writes,
        "calls": tracer.calls,
        "error": error and describe(error),
        "read_input": reader.closed or given.tell() > 0,
        "recursive": tracer.is_recursive(),
        "slip_lines": slip_lines(tracer.tree, call),
    }


def stand_in(path: str, call: str | None, is_watching: bool) -> None:
    """Runs the program at `path`. If it is watched, a last line of output says whether it is recursive."""
    sys.argv[0], sys.path[0] = path, os.path.dirname(path)
    with open(path, "rb") as program:
        source = program.read()
    tracer = Tracer(path, is_watching)
    error = tracer.execute(source, call)
    if is_watching:
        tracer.pass_on(b"\nrecursive" if tracer.is_recursive() else b"\nnot recursive")
    if isinstance(error, SystemExit):
        raise error
    if error:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [frame for frame in report.stack if frame.filename != __file__]
        sys.exit("".join(report.format()).rstrip())


def serve_lines() -> None:
    """Answers each line of `[source, call]` with its `slip_lines`, both in JSON. It runs no program."""
    for request in sys.stdin.buffer:
        source, call = json.loads(request)
        print(json.dumps(slip_lines(ast.parse(source), call)), flush=True)


class Flood(BaseException):
    """The program has printed too much."""


class Sink(io.RawIOBase):
    """The bytes under standard output, which a program may wrap anew."""

    name = "<stdout>"

    def __init__(self, take: Callable[[bytes], None]) -> None:
        self.take = take

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.take(bytes(data))
        return len(data)


class Tracer:
    """Runs a program, passes its output on, and notes which of its functions recurse."""

    def __init__(self, file: str, is_watching: bool = True) -> None:
        self.file = file
        self.is_watching = is_watching
        self.tree = ast.Module([], [])
        self.running: list[CodeType] = []
        self.recursed: set[CodeType] = set()
        self.gave_lists: set[CodeType] = set()
        self.printed = 0
        self.printed_under: Counter[CodeType] = Counter()

    def execute(self, source: str | bytes, call: str | None) -> BaseException | None:
        """Runs the program, and returns what ended it early."""
        module = sys.modules["__main__"] = ModuleType("__main__")
        module.__file__ = self.file
        sys.stdout = self.stdout = io.TextIOWrapper(Sink(self.take), "utf-8", write_through=self.is_watching)
        try:
            self.tree = ast.parse(source, self.file)
            if call:
                call = with_function(call, self.tree)
                load_definitions(self.tree, self.file, vars(module))
            if self.is_watching:
                threading.setprofile(self.observe)
                sys.setprofile(self.observe)
            if call:
                self.show(eval(compile(call, "<call>", "eval"), vars(module)))
            else:
                exec(compile(self.tree, self.file, "exec", dont_inherit=True), vars(module))
            for thread in threading.enumerate():
                if thread is not threading.current_thread() and not thread.daemon:
                    thread.join()
        except BaseException as error:
            return None if isinstance(error, SystemExit) and not error.code else error
        finally:
            sys.setprofile(None)
            with suppress(ValueError, Flood):
                sys.stdout.flush()
        return None

    def show(self, result: object) -> None:
        """Prints what a call returned, an item a line, unless it printed something itself."""
        items = list(result) if isinstance(result, Iterable) and not isinstance(result, (str, dict)) else [result]
        sys.stdout.flush()
        if not self.printed and result is not None:
            for item in items:
                print(item)

    def observe(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if code.co_filename != self.file or code.co_name == "<module>":
            return
        if event == "call":
            self.enter(frame)
        elif event == "return" and self.running:
            if type(value) in (list, tuple) and value:
                self.gave_lists.add(code)
            self.leave()

    def enter(self, frame: FrameType) -> None:
        if frame.f_code not in self.recursed and frame.f_code in self.running:
            self.recursed.add(frame.f_code)
        self.running.append(frame.f_code)

    def leave(self) -> None:
        self.running.pop()

    def take(self, data: bytes) -> None:
        size = len(data.strip())
        self.printed += size
        for code in set(self.running):
            self.printed_under[code] += size
        self.pass_on(data)

    def pass_on(self, data: bytes) -> None:
        while data:
            data = data[os.write(1, data) :]

    def is_recursive(self) -> bool:
        """Whether a function that recursed printed most of the output, returned a list, or has a move in it."""
        prints_most = any(2 * self.printed_under[code] > self.printed for code in self.recursed)
        has_moves = {code.co_name for code in self.recursed} & solvers(self.tree).keys()
        return bool(prints_most or self.recursed & self.gave_lists or has_moves)


class StackTracer(Tracer):
    """Keeps each write, with the calls that led to it."""

    def __init__(self, file: str, most_bytes: int) -> None:
        super().__init__(file)
        self.room = most_bytes
        self.writes: list[dict[str, Any]] = []
        self.calls: list[dict[str, Any]] = []
        self.stack: list[dict[str, Any]] = []
        # The index in `calls` of each call on the stack that has led to a write. Those are the outermost.
        self.listed: list[int] = []

    def enter(self, frame: FrameType) -> None:
        super().enter(frame)
        code, values = frame.f_code, frame.f_locals
        names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        arguments = {name: reprlib.repr(values.get(name)) for name in names if name.isidentifier() and name != "self"}
        self.stack.append({"function": code.co_name, "arguments": arguments, "line": self.line_of(frame.f_back)})

    def leave(self) -> None:
        super().leave()
        self.stack.pop()
        del self.listed[len(self.stack) :]

    def pass_on(self, data: bytes) -> None:
        self.room -= len(data)
        if self.room < 0:
            raise Flood
        for call in self.stack[len(self.listed) :]:
            self.calls.append({**call, "caller": self.innermost()})
            self.listed.append(len(self.calls) - 1)
        line = self.line_of(sys._getframe())
        self.writes.append({"text": data.decode(errors="replace"), "line": line, "call": self.innermost()})

    def innermost(self) -> int | None:
        return self.listed[-1] if self.listed else None

    def line_of(self, frame: FrameType | None) -> int | None:
        """The program's own line that led to a frame."""
        while frame and frame.f_code.co_filename != self.file:
            frame = frame.f_back
        return frame.f_lineno if frame else None


def describe(error: BaseException) -> dict[str, Any]:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE]
    line = lines[-1] if lines else None
    kinds = {EOFError: "input", SystemExit: "exit", Flood: "flood", RecursionError: "recursion"}
    kind = kinds.get(type(error), "exception")
    message = traceback.format_exception_only(type(error), error)[-1].strip()
    if isinstance(error, SyntaxError) and not lines:
        kind, line = "syntax", error.lineno
    elif kind == "recursion" and lines:
        # The last line, and the end of the message, only say where the room ran out.
        line, message = Counter(lines).most_common(1)[0][0], message.partition(" while ")[0]
    return {"kind": kind, "line": line, "message": message}


def load_definitions(tree: ast.Module, file: str, scope: dict[str, Any]) -> None:
    """Runs the imports, the definitions, and each assignment that needs neither input nor the program's functions."""
    own = {node.name for node in ast.walk(tree) if isinstance(node, FUNCTIONS)}
    stdin, sys.stdin = sys.stdin, io.StringIO()
    with redirect_stdout(io.StringIO()):
        for statement in definitions(tree.body):
            code = compile(ast.Module([statement], []), file, "exec", future_flags(scope), dont_inherit=True)
            if not isinstance(statement, ASSIGNMENTS):
                exec(code, scope)
            elif isinstance(statement.value, ast.Lambda) or not own & set(map(callee, ast.walk(statement))):
                with suppress(Exception):
                    exec(code, scope)
    sys.stdin = stdin


def future_flags(scope: dict[str, Any]) -> int:
    """The effect of `from __future__ import annotations`, which a statement compiled alone would lose."""
    return getattr(scope.get("annotations"), "compiler_flag", 0)


def definitions(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    imports = (ast.Import, ast.ImportFrom)
    for statement in statements:
        if isinstance(statement, (*imports, *FUNCTIONS, *ASSIGNMENTS, ast.ClassDef)):
            yield statement
        elif isinstance(statement, ast.Try) and all(isinstance(inner, imports) for inner in statement.body):
            yield statement
        elif isinstance(statement, ast.If) and "__name__" in names_in(statement.test):
            yield from definitions(statement.body)


def callee(node: ast.AST) -> str | None:
    """The name of the function or method that a node calls, if it is a call."""
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", None)


def names_in(node: ast.AST, skipped: Iterable[ast.AST] = ()) -> set[str]:
    if node in skipped:
        return set()
    if isinstance(node, ast.Name):
        return {node.id}
    return {name for child in ast.iter_child_nodes(node) for name in names_in(child, skipped)}


def solvers(tree: ast.Module) -> dict[str, Recursion]:
    """Each function that calls itself and makes a move. Of two with one name, the later counts."""
    recursions = [Recursion(node, tree) for node in ast.walk(tree) if isinstance(node, FUNCTIONS)]
    return {recursion.function.name: recursion for recursion in recursions if recursion.calls and recursion.moves}


def with_function(call: str, tree: ast.Module) -> str:
    """Fills in `{function}`: the only function at the top level that is a solver, or else the only one of all."""
    if "{function}" not in call:
        return call
    names = {node.name for node in tree.body if isinstance(node, FUNCTIONS)}
    found = names & solvers(tree).keys() or names
    if len(found) != 1:
        raise NameError(f"{{function}} needs one recursive function, and there are {len(found)} to choose from")
    return call.replace("{function}", found.pop())


def slip_lines(tree: ast.Module, call: str | None) -> dict[str, int]:
    found = list(solvers(tree).values())
    if len(found) > 1:
        found = [it for it in found if (f"{it.function.name}(" in call if call else it.outer_calls())]
    if len(found) != 1:
        return {}
    lines = found[0].slip_lines()
    if call:
        # The outermost call is then not the student's, so their parameters are what differs.
        lines["top_call"] = found[0].function.lineno
    return lines


class Recursion:
    """The parts of a function that calls itself."""

    def __init__(self, function: ast.FunctionDef | ast.AsyncFunctionDef, tree: ast.Module) -> None:
        self.function = function
        self.tree = tree
        calls = self.calls_in(function)
        # A call for one disk is a way to write the move.
        self.calls = [call for call in calls if not any(getattr(it, "value", None) == 1 for it in call.args)]
        self.calls.sort(key=lambda call: (call.lineno, call.col_offset))
        # A move is a simple statement that names two pegs, in a function that is given the disks too.
        parameters = {argument.arg for argument in function.args.args} - {"self", "cls"}
        simple = (ast.Expr, ast.Return, ast.AugAssign, *ASSIGNMENTS)
        statements = [node for node in ast.walk(function) if isinstance(node, simple) and len(parameters) > 2]
        self.moves = [node for node in statements if len(names_in(node, self.calls) & parameters) > 1]
        self.moves.sort(key=lambda move: move.lineno)

    def calls_in(self, scope: ast.AST) -> list[ast.Call]:
        return [node for node in ast.walk(scope) if isinstance(node, ast.Call) and callee(node) == self.function.name]

    def outer_calls(self) -> list[ast.Call]:
        inner = self.calls_in(self.function)
        return [call for call in self.calls_in(self.tree) if call not in inner]

    def slip_lines(self) -> dict[str, int]:
        lines = {"rules": self.function.lineno}
        if len(outer := self.outer_calls()) == 1:
            lines["top_call"] = outer[0].lineno
        if len(self.calls) not in (2, 3):
            return lines
        first, last = self.calls[0].lineno, self.calls[-1].lineno
        for index, call in enumerate(self.calls):
            lines[("first_call", "second_call", "third_call")[index]] = call.lineno

        tests = [node for node in ast.walk(self.function) if isinstance(node, ast.If)]
        branches = [branch for test in tests for branch in (test.body, test.orelse)]
        contents = [{node for statement in branch for node in ast.walk(statement)} for branch in branches]
        in_base = {node for nodes in contents if nodes.isdisjoint(self.calls) for node in nodes}
        base = [move.lineno for move in self.moves if move in in_base] or [test.lineno for test in tests]
        moves = [move.lineno for move in self.moves if move not in in_base]
        between = [line for line in moves if first <= line <= last]
        if base:
            lines["base_case"] = base[0]
        # Adjacent rules have two moves, and a slip's kind does not say which is meant.
        if moves and len(self.calls) == 2:
            lines["move"] = (between or moves)[0]
            lines["order"] = first if between else moves[0]
        return lines


if __name__ == "__main__":
    if "HANOI_PROGRAM" in os.environ:
        stand_in(os.environ.pop("HANOI_PROGRAM"), os.environ.pop("HANOI_CALL", None), "HANOI_WATCH" in os.environ)
    else:
        serve_lines()
