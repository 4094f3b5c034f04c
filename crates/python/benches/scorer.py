"""Times a check from Python beside reasoning-gym's scorer, on the same text."""

import statistics
import time

from hanoi_engine import Puzzle
from reasoning_gym import create_dataset

DISKS = 20

dataset = create_dataset("tower_of_hanoi", size=1, seed=1, min_disks=DISKS, max_disks=DISKS, min_pegs=3, max_pegs=3)
entry = dataset[0]
text, pegs = entry["answer"], entry["metadata"]


def ours():
    return Puzzle(DISKS, labels="1,2,3", from_=pegs["start_peg"], to=pegs["target_peg"]).check(text).score


def theirs():
    return dataset.score_answer(text, entry)


times = {ours: [], theirs: []}
for _ in range(5):
    for scorer, taken in times.items():
        began = time.perf_counter()
        assert scorer() == 1.0
        taken.append(time.perf_counter() - began)
fast, slow = map(statistics.median, times.values())
print(f"Python, check of {DISKS} disks: {slow / fast:.0f}× reasoning-gym's speed ({fast:.3f} s, {slow:.2f} s)")
