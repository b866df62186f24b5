"""The rows that the shell can draw. What a press on one does follows it, and without that it is disabled."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from bridge.model.actions import Action
from bridge.model.game import percent
from bridge.plugin.wire import Line
from bridge.referee.ruling import Ruling

Style = Literal["title", "heading", "strong", "plain", "aside", "good", "doubt", "bad"]
_LONGEST = 2000
_MOST_BARS = 9


@dataclass
class Seat:
    """Whoever sits at this VASSAL."""

    name: str = ""
    side: str | None = None
    """In the game's words."""


@dataclass
class Rows:
    lines: list[Line] = field(default_factory=list)

    def text(self, text: str, style: Style = "plain") -> None:
        self.lines.append(("text", style, text[:_LONGEST]))

    def texts(self, texts: Iterable[str], style: Style = "plain") -> None:
        for text in texts:
            self.text(text, style)

    def option(self, label: str, figures: str, deeds: Iterable[Line], *, is_picked: bool) -> None:
        self.lines += [("option", "picked" * is_picked, label, figures), *deeds]

    def choice(self, label: str, deeds: Iterable[Line], *, is_picked: bool) -> None:
        self.lines += [("choice", "picked" * is_picked, label), *deeds]

    def button(self, name: str, label: str, deeds: Iterable[Line]) -> None:
        """At the foot of the panel. The first stands out."""
        is_first = not any(line[0] == "button" for line in self.lines)
        self.lines += [("button", f"referee.{name}", label, "first" * is_first), *deeds]

    def modifiers(self, ruling: Ruling) -> None:
        for reason in ruling.reasons:
            amount = "" if reason.amount is None else f"{reason.amount:+} {reason.pool or ''}".strip()
            self.lines.append(("pair", "plain" if amount else "aside", reason.text, amount))

    def odds(self, ruling: Ruling) -> None:
        if isinstance(ruling.action, Action) and (odds := ruling.odds):
            self.text(f"Odds of {ruling.game.odds_of}", "heading")
            for value, chance in sorted(sorted(odds.items(), key=lambda pair: -pair[1])[:_MOST_BARS]):
                exact = f"{chance}  =  " if 1 < chance.denominator < 10**4 else ""
                self.lines.append(("bar", value, round(1000 * chance / max(odds.values())), exact + percent(chance)))
            for label, figure in ruling.game.outlook(ruling.action):
                self.lines.append(
                    ("pair", "plain", label, figure) if len(figure) < 12 else ("text", "aside", f"{label}: {figure}")
                )

    def scrubbed(self, scrub: Callable[[str], str]) -> Iterator[Line]:
        """What is shown. What is done must stay as it is: a piece's state may hold its owner's password."""
        for verb, *words in self.lines:
            is_shown = verb in ("text", "pair", "option", "choice", "button")
            yield (verb, *(words[:1] if is_shown else words), *(scrub(str(word)) for word in words[1:] if is_shown))
