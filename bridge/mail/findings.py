"""What a check of a game reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_LISTED = 12


@dataclass(slots=True, frozen=True)
class Leg:
    """`record[first:last]` of a log: the steps that are new in it, and that the game went on from."""

    path: Path
    first: int
    last: int


@dataclass(slots=True, frozen=True)
class Remark:
    """The message names neither its own file nor its step, so that it reads the same in an annotated copy."""

    message: str
    path: Path | None = None
    index: int | None = None
    """In the log's record. None where it is about the file as a whole, or how it follows the others."""
    step: int | None = None

    @property
    def where(self) -> str:
        return (self.path.name if self.path else "") + (f", step {self.step}" if self.step else "")

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.path else self.message


@dataclass(slots=True, frozen=True)
class Finding(Remark):
    """Something that the players should look at. Any other remark is only a note."""

    kind: str = ""


def listed(items: Sequence[str], most: int = _LISTED) -> str:
    rest = [f"and {len(items) - most} more"] if len(items) > most else []
    return "; ".join([*items[:most], *rest])
