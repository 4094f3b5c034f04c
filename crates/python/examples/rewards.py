"""Scores a batch as a TRL trainer would, with three stand-ins for a model.

With a real one: `GRPOTrainer(model=..., reward_funcs=reward, train_dataset=Dataset.from_list(tasks(1000)))`.
"""

from hanoi_engine import Puzzle, reward, tasks


def answer(puzzle: Puzzle, share: float) -> list[dict[str, str]]:
    """A chat completion with the first part of a shortest solution."""
    moves = puzzle.moves(take=round(share * puzzle.count()))
    lines = "".join(f"Move disk {disk} from {source} to {target}\n" for disk, source, target in moves)
    return [{"role": "assistant", "content": f"<answer>\n{lines}</answer>"}]


batch = tasks(4, seed=1, disks=5, length=20, split="train")
columns = {name: [task[name] for task in batch] for name in batch[0]}
for name, share in [("perfect", 1.0), ("gives up halfway", 0.5), ("silent", 0.0)]:
    print(name, reward([answer(Puzzle.from_record(task), share) for task in batch], **columns))
