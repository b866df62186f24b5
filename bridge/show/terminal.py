"""Rulings in the terminal. Everything goes out as plain text, so that no player's words become markup."""

import os
import sys
from collections.abc import Callable, Iterable

from bridge.model.actions import Action
from bridge.model.game import Odds, percent
from bridge.referee.ruling import Ruling, described
from bridge.review.resolution import Resolution
from bridge.show.ruling import VERDICTS, complaints, dice_due, headline, notes, reason_line

_BAR = 30
_COLOURS = {"resolved": "bold green", "needs_dice": "bold cyan", "illegal": "bold red", "ambiguous": "bold yellow"}


class Terminal:
    def __init__(self, scrub: Callable[[str], str] = str) -> None:
        self._scrub, self._console = scrub, None
        if sys.stdout.isatty() or os.environ.get("FORCE_COLOR"):
            from rich.console import Console  # A file or a pipe is spared its slow import.

            self._console = Console(highlight=False)

    def line(self, text: str = "", style: str = "", indent: int = 0) -> None:
        self.styled([(text, style)], indent)

    def styled(self, parts: Iterable[tuple[str, str]], indent: int = 0) -> None:
        """One line, as texts with their styles."""
        parts = [(self._scrub(text), style) for text, style in parts]
        if self._console is None:
            print(" " * indent + "".join(text for text, _ in parts), flush=True)
            return
        from rich.padding import Padding
        from rich.text import Text

        shown = Text.assemble(*parts)
        self._console.print(Padding.indent(shown, indent) if indent else shown, soft_wrap=not indent)

    def lines(self, texts: Iterable[str], style: str = "", indent: int = 2) -> None:
        for text in texts:
            self.line(text, style, indent)

    def chart(self, odds: Odds, of: str) -> None:
        block = "█" if (sys.stdout.encoding or "utf").lower().startswith("utf") else "#"
        self.line(f"Odds of {of}:", indent=2)
        for value, chance in odds.items():
            bar = block * round(chance / max(odds.values()) * _BAR)
            exact = str(chance) if chance.denominator < 10**6 else ""
            self.line(f"{value:>3} {bar:<{_BAR}} {percent(chance):>4}  {exact}".rstrip(), indent=2)

    def ruling(self, ruling: Ruling) -> None:
        self.line(headline(ruling), _COLOURS[ruling.status])
        self.lines(map(reason_line, ruling.reasons))
        if ruling.outcome:
            self.line(ruling.outcome.summary, "bold")
            if ruling.is_correction:
                self.lines(ruling.right)
                self.line("To put it right:", "bold")
            self.lines(described([effect.change for effect in ruling.to_do]) or ["Nothing to move"])
        elif isinstance(ruling.action, Action):
            self.odds(ruling)
            self.line(dice_due(ruling), "bold")
        self.lines(complaints(ruling), "red")
        self.lines(notes(ruling), "dim")
        self.line()

    def odds(self, ruling: Ruling) -> None:
        if ruling.odds:
            self.chart(ruling.odds, ruling.game.odds_of)
            self.lines(f"{label}: {figure}" for label, figure in ruling.game.outlook(ruling.action))


def show_resolution(resolution: Resolution) -> None:
    terminal = Terminal(resolution.review.secrets.scrub)
    for ruling in resolution.settled:
        terminal.line(f"{headline(ruling)}. {VERDICTS[ruling.verdict]}")
        terminal.lines((message for _, message in ruling.findings), "red")
        terminal.lines([*ruling.unchecked, *ruling.remedies], "dim")
    for ruling in resolution.pending:
        terminal.ruling(ruling)
    terminal.lines(resolution.notes, "yellow", 0)
    if not resolution.pending:
        terminal.line(f"Nothing is pending in {resolution.log.path.name}.")
    if resolution.overlay:
        Terminal().line(f"Overlay: {resolution.overlay}", "bold")
        for (_, name), path in resolution.alternative_overlays.items():
            Terminal().line(f'  or, for "{name}": {path}')
