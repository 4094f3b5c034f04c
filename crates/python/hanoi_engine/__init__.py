"""Exact answers about the Tower of Hanoi, at any size and under any rules.

>>> from hanoi_engine import Puzzle
>>> Puzzle(64).at(10**10).move
Move(disk=11, from_='A', to='B')
>>> Puzzle(3, rules="adjacent").count()
26
>>> Puzzle(2).check_reply("Easy: A->B, A->C, B->C").verdict
'optimal'

Disk 1 is the smallest, moves count from 1, and step 0 is the start. A question that the `hanoi` command would refuse
raises `ValueError` with the same message.
"""

from ._evaluation import grade, reward, tasks
from ._puzzle import Puzzle
from ._values import Gap, Illegal, Location, Move, Position, Report, Step, Verdict

__all__ = [
    "Gap",
    "Illegal",
    "Location",
    "Move",
    "Position",
    "Puzzle",
    "Report",
    "Step",
    "Verdict",
    "grade",
    "reward",
    "tasks",
]
