"""The tasks as data. The header of tuning.toml gives the format."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
KINDS = ("request", "approval", "if_asked")


@dataclass(frozen=True)
class Task:
    name: str
    say: list
    source: str = ""
    app: str = ""
    open: str = ""
    files: dict = field(default_factory=dict)
    expect: dict = field(default_factory=dict)
    keep: list = field(default_factory=list)

    @property
    def lines(self):
        """Each utterance as (kind, words)."""
        lines = [
            ("request", each) if isinstance(each, str) else next(iter(each.items()))
            for each in self.say
        ]
        if unknown := {kind for kind, _ in lines} - set(KINDS):
            raise ValueError(f"{self.name}: {unknown.pop()} is not one of {', '.join(KINDS)}.")
        return lines

    @property
    def needs_approval(self):
        return any(kind == "approval" for kind, _ in self.lines)


def load(picks=()):
    """The tasks whose file is one of `picks`, or whose name has one in it. By default, all."""
    tasks = []
    for path in sorted(HERE.glob("*.toml"), reverse=True):
        data = tomllib.loads(path.read_text(encoding="utf-8"))
        for row in data["task"]:
            if isinstance(row.get("files"), str):
                row["files"] = data["files"][row["files"]]
            tasks.append(Task(**row, source=path.stem))
    return [
        task
        for task in tasks
        if not picks or any(pick == task.source or pick in task.name for pick in picks)
    ]
