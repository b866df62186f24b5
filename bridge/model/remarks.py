"""What a check of a game reports: findings, what was not checked, and notes."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(slots=True, frozen=True)
class Remark:
    """By itself a note. The message names neither its own file nor its step, so it reads the same in a copy."""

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
    """Something that the players should look at."""

    kind: str = ""
    details: tuple[str, ...] = ()
    """A list that the message ends with: its lead, and then the items."""


@dataclass(slots=True, frozen=True)
class Unchecked(Remark):
    """A roll, declaration or loss that is neither confirmed nor a finding. The message is the reason."""
