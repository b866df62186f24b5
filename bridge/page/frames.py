"""A checked game as frames: one for the start of each log, and one for each step that shows anything."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bridge.binding.binding import Geography
from bridge.local.resolution import Setup
from bridge.mail.findings import Finding, Leg, Remark
from bridge.mail.verification import Verification
from bridge.page.cards import Card, card
from bridge.page.scene import Drag, Pile, Scene
from bridge.referee import for_module
from bridge.referee.ruling import Ruling
from bridge.show.transcript import Line, tell
from parsers import read_log


@dataclass(slots=True, eq=False)
class Frame:
    log: int
    """Counted from 1, in the order of play."""
    step: int
    """As VASSAL counts them; 0 for the position that the log starts from."""
    file: str
    index: int
    """The last in the log's record that it includes."""
    piles: list[Pile]
    drags: list[Drag] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    is_undone: bool = False
    cards: list[tuple[Card, "Frame", "Frame"]] = field(default_factory=list)
    """Each with the first and last frame of its action."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def anchor(self) -> str:
        return f"log-{self.log}-step-{self.step}"


class Story:
    def __init__(self, game: Verification, setup: Setup) -> None:
        self.scene = Scene(game.module, game.secrets.scrub)
        self.frames: list[Frame] = []
        self._game, self._setup = game, setup
        self._referee = for_module(game.module, setup.profile, setup.rules) if game.module else None
        self._legs: dict[Path, list[tuple[Leg, list[Frame]]]] = {}
        self._geographies: dict[Path, Geography] = {}
        for count, leg in enumerate(game.legs, 1):
            frames = list(self._play(count, leg))
            self._legs.setdefault(leg.path, []).append((leg, frames))
            self.frames += frames
        for ruling in game.rulings:
            self._add_card(ruling)
        for finding in game.findings:
            if frame := self.frame_of(finding):
                frame.findings.append(finding)

    def frame_of(self, remark: Remark) -> Frame | None:
        """None for a step or a file that the game did not go on from."""
        return self._frame(remark.path, remark.index) if remark.path else None

    def _frame(self, path: Path, index: int | None) -> Frame | None:
        for leg, frames in self._legs.get(path, ()):
            if index is None:
                return frames[0]
            if leg.first - 1 <= index < max(leg.last, 1):
                return next((frame for frame in reversed(frames) if frame.index <= index), frames[0])
        return None

    def _play(self, count: int, leg: Leg) -> Iterator[Frame]:
        log = read_log(leg.path, max_megabytes=self._setup.max_megabytes)
        position = log.saved_position(self._game.module)
        told = enumerate(islice(tell(log, position, self._game.secrets), leg.last))
        for _ in islice(told, leg.first):
            pass
        name = self._game.secrets.scrub(leg.path.name)
        yield (opening := Frame(count, 0, name, leg.first - 1, self.scene.open(position)))
        for index, (step, lines) in told:
            piles, drags = self.scene.follow(step, position)
            if step.number == 0:
                opening.piles += piles
                opening.lines += lines
            elif lines or piles:
                yield Frame(count, step.number, name, index, piles, drags, lines, step.undone)
        if self._referee:
            self._geographies[leg.path] = self._referee.binding.geography(position)

    def _add_card(self, ruling: Ruling) -> None:
        declared, rolled, ended = (
            self._frame(*at) if at else None for at in (ruling.declared_at, ruling.rolled_at, ruling.ended_at)
        )
        if home := rolled or declared or self._frame(ruling.path, None):
            made = card(ruling, self._geographies[ruling.path], self._game.secrets.scrub)
            span = sorted(filter(None, (home, declared, ended)), key=lambda frame: (frame.log, frame.step))
            home.cards.append((made, span[0], span[-1]))
