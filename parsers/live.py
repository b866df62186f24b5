"""A log that a running VASSAL is still making."""

from pathlib import Path

from parsers.commands import decode
from parsers.container import Contents
from parsers.log import Log
from parsers.module import Module
from parsers.steps import Step, mark_undone


class LiveLog(Log):
    def __init__(self, path: Path, position: str, module: Module) -> None:
        """`position` is the text of a save."""
        facts = {"moduledata/name": module.name, "moduledata/version": module.version}
        super().__init__(path, Contents(position.encode(), facts=facts))
        self.replayed: set[int] = set()
        """The indexes in `record` of the steps that came from a log that was opened."""

    def add(self, number: int, text: str, *, is_replayed: bool) -> None:
        """`text` is a step as VASSAL encodes it."""
        leaves = (leaf.rstrip("\\") for leaf in text.split("\x1b"))
        self.append(Step(number, [decode(leaf) for leaf in leaves if leaf not in ("", "null")], b""), is_replayed)

    def append(self, step: Step, is_replayed: bool) -> None:
        self.replayed.update([len(self.record)] * is_replayed)
        self.record.append(step)
        if step.is_undo:
            for earlier in self.record:
                earlier.undone, earlier.undoes = False, None
            mark_undone(self.record)
