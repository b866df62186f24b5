"""A checked game as frames: one for the start of each log, and one for each step that shows anything."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from bridge.binding.binding import Geography
from bridge.events.log import LogPart
from bridge.model.remarks import Finding, Remark
from bridge.page.cards import Card, card
from bridge.page.scene import Drag, Pile, Scene
from bridge.referee.ruling import Ruling
from bridge.review.review import Review
from bridge.show.transcript import Line, tell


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
    is_aside: bool = False
    """Of steps that the game did not go on from."""

    @property
    def anchor(self) -> str:
        return f"log-{self.log}-step-{self.step}"


class Replay:
    def __init__(self, game: Review) -> None:
        self.scene = Scene(game.module, game.secrets.scrub)
        self.frames: list[Frame] = []
        self._game, self._referee = game, game.referee
        self._legs: dict[Path, list[tuple[LogPart, list[Frame]]]] = {}
        self._geographies: dict[Path, Geography] = {}
        self._named = {(remark.path, remark.step) for remark in game.remarks}
        for leg in game.parts:
            self._add_leg(leg)
        self.logs = self.frames[-1].log
        for remark in game.remarks:
            if remark.path in game.files and not self.frame_of(remark):
                self._add_leg(LogPart(file := game.files[remark.path], 0, len(file.steps)), is_aside=True)
        for ruling in game.rulings:
            self._add_card(ruling)
        for finding in game.findings:
            if frame := self.frame_of(finding):
                frame.findings.append(finding)

    def frame_of(self, remark: Remark) -> Frame | None:
        """That of the step which it names."""
        if remark.path is None or not remark.step:
            return self._frame(remark.path, remark.index) if remark.path else None
        frames = (frame for _, frames in self._legs.get(remark.path, ()) for frame in frames)
        return next((frame for frame in frames if frame.step == remark.step), None)

    def _add_leg(self, leg: LogPart, *, is_aside: bool = False) -> None:
        frames = list(self._play(self.frames[-1].log + 1 if self.frames else 1, leg))
        for frame in frames:
            frame.is_aside = is_aside
        self._legs.setdefault(leg.file.path, []).append((leg, frames))
        self.frames += frames

    def _frame(self, path: Path, index: int | None) -> Frame | None:
        for leg, frames in self._legs.get(path, ()):
            if index is None:
                return frames[0]
            if leg.first - 1 <= index < max(leg.last, 1):
                return next((frame for frame in reversed(frames) if frame.index <= index), frames[0])
        return None

    def _play(self, count: int, leg: LogPart) -> Iterator[Frame]:
        log = leg.file.reopen()
        position = log.saved_position(self._game.module)
        told = enumerate(islice(tell(log, position, self._game.secrets), leg.last))
        for _ in islice(told, leg.first):
            pass
        name = self._game.secrets.scrub(leg.file.path.name)
        yield (opening := Frame(count, 0, name, leg.first - 1, self.scene.open(position)))
        for index, (step, lines) in told:
            piles, drags = self.scene.follow(step, position)
            if step.number == 0:
                opening.piles += piles
                opening.lines += lines
            elif lines or piles or (log.path, step.number) in self._named:
                yield Frame(count, step.number, name, index, piles, drags, lines, step.undone)
        if self._referee:
            self._geographies[leg.file.path] = self._referee.binding.geography(position)

    def _add_card(self, ruling: Ruling) -> None:
        declared, rolled, ended = (
            self._frame(at.path, at.entry) if at else None for at in (ruling.declared, ruling.rolled, ruling.ended)
        )
        if home := rolled or declared or self._frame(ruling.when.path, None):
            made = card(ruling, self._geographies[ruling.when.path], self._game.secrets.scrub)
            span = sorted(filter(None, (home, declared, ended)), key=lambda frame: (frame.log, frame.step))
            home.cards.append((made, span[0], span[-1]))
