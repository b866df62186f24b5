"""Keeps up with what the shell tells, and answers with the panel."""

from pathlib import Path

from bridge.local.modules import open_module, remember
from bridge.local.opened import find_opened, game_until
from bridge.local.plugin import REINSTALL
from bridge.local.profiles import find_referee
from bridge.plugin import check, pending
from bridge.plugin.aim import Aim
from bridge.plugin.rows import Rows, Seat
from bridge.plugin.wire import PROTOCOL, Line
from bridge.referee.referee import Referee
from bridge.review.live import LiveReview
from bridge.review.review import Review
from bridge.text.errors import UsageError
from parsers import FileError, Module
from parsers.live import LiveLog

_FAILURES = {
    "stale": "Nothing was done, since a piece was not where the referee thought. It has looked again.",
    "broken": "The module failed on the way, so nothing was done. Try again, or do it by hand.",
}
_UNNAMED = "this game"


class Desk:
    def __init__(self) -> None:
        self._hello: list[str] = []
        self._module: Module | None = None
        self._game: list[tuple[str, list[str]]] = []
        """All that was told since the game opened, to be read again when the user's rules or profile change."""
        self._near: list[Path] = []
        self._games = self._read = 0
        self._referee: Referee | None = None
        self._review: LiveReview | None = None
        self._aim, self._failure = Aim(), ""
        self._waiting: set[int] = set()

    def hear(self, verb: str, words: list[str]) -> None:
        if verb == "module":
            self._hello = words
        elif verb == "near":
            self._near = [Path(word) for word in words if word]
        elif verb in ("open", "close"):
            self._game, self._read, self._review = [(verb, words)], 0, None
            self._games += 1
        else:
            if verb == "begin" and not any(told == "open" for told, _ in self._game):
                self.hear("open", [words[0], ""])  # VASSAL failed halfway through opening the game, and plays on.
            self._game.append((verb, words))

    def answer(self, serial: str, name: str, side: str, played: str, total: str) -> list[Line]:
        rows, attention = Rows(), "trouble"
        try:
            self._catch_up(int(played), int(total))
            attention = self._draw(rows, name, side)
        except Exception as error:  # The panel must go on, and say why it cannot help.
            is_ours = isinstance(error, FileError | UsageError)
            rows, self._read = Rows(), 0
            rows.text(
                str(error) if is_ours else f"The referee cannot follow this game ({type(error).__name__}).", "bad"
            )
            rows.text("Your game and your log are safe, and you can play on by hand.")
        scrub = self._review.secrets.scrub if self._review else str
        return [("view", serial, attention), *rows.scrubbed(scrub), ("end",)]

    def _catch_up(self, played: int, total: int) -> None:
        if self._hello[:1] != [PROTOCOL]:
            raise UsageError(f"The plugin is of another release than vassal-bridge. {REINSTALL}")
        if self._module is None:
            self._module = open_module(Path(self._hello[1]))
            remember(self._module.path)
        if (referee := find_referee(self._module)) is not self._referee:
            self._referee, self._read = referee, 0
        for verb, words in self._game[self._read :]:
            self._take(self._module, verb, words, (played, total))
        self._read = len(self._game)
        if self._review:
            self._review.catch_up(played, total)

    def _take(self, module: Module, verb: str, words: list[str], replay: tuple[int, int]) -> None:
        if verb == "open":
            self._open(module, LiveLog(Path(words[1] or _UNNAMED), words[0], module), replay[1])
        elif (review := self._review) is None:
            return
        elif verb == "begin":
            review.begin(LiveLog(Path(words[1] or _UNNAMED), words[0], module))
        elif verb == "step" and not words[2].startswith("begin_save"):  # Online, a whole game comes as a step too.
            review.log.add(int(words[0]), words[2], is_replayed=words[1] == "true")
        elif verb == "click":
            review.catch_up(*replay)
            self._aim.click(review, *words)
        elif verb == "tell":
            self._aim.choose(words[1])
        self._failure = _FAILURES[words[0]] if verb == "failed" else ""

    def _open(self, module: Module, log: LiveLog, steps: int) -> None:
        files, earlier = Review(module, self._referee), None
        if opened := find_opened(log, files, self._near, steps):
            log.path, earlier = opened.path, game_until(opened, files, self._near)
            for step in (step for step in opened.record if not step.number):  # They run after VASSAL has told us.
                log.append(step, True)
        self._review, self._aim, self._waiting = LiveReview(module, self._referee, log, earlier), Aim(), set()

    def _draw(self, rows: Rows, name: str, side: str) -> str:
        """Gives a word that changes whenever the panel should show itself."""
        if (review := self._review) is None:
            rows.text("Start a game, or open a save or a log.", "aside")
            return ""
        rows.texts(filter(None, [self._failure]), "bad")
        check.draw_headline(rows, review)
        if review.referee:
            side = side or next((one.side for one in reversed(review.reader.position.players) if one.name == name), "")
            seat, waiting = Seat(name, review.referee.binding.say.side(side)), {r.key for r in review.pending}
            self._aim, self._waiting = self._aim if waiting == self._waiting else Aim(), waiting
            pending.draw(rows, review, seat)
            if not (self._aim.draw(rows, review, seat) or waiting or review.is_replaying):
                rows.text("To fight", "heading")
                rows.text(f"{review.referee.game.how_to_point} Or say it in the chat, and roll.")
        check.draw(rows, review)
        results = [(ruling.key, review.is_held(ruling)) for ruling in review.pending if ruling.status == "resolved"]
        news = results or len(review.findings) or review.total
        return f"{self._games} {news}" if news else ""
