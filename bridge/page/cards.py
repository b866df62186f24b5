"""A ruling as a card: its reasons line by line, the roll, the odds and the verdict."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bridge.binding.binding import Geography
from bridge.model.actions import Action
from bridge.model.game import percent
from bridge.page.arrows import Mark, marks
from bridge.referee.ruling import Ruling, described
from bridge.show.ruling import VERDICTS, dice_due, notes

_BADGES = {
    "agrees": "Agrees",
    "differs": "Differs",
    "pending": "Not played yet",
    "cannot_tell": "Cannot tell",
    "needs_dice": "Waiting for dice",
    "illegal": "Not allowed",
    "ambiguous": "Unclear",
}


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    figure: str
    height: float
    """Of the tallest, from 0 to 1."""
    is_marked: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    """All of its text is scrubbed."""

    title: str
    numbers: str
    state: str
    badge: str
    reasons: list[tuple[int | None, str | None, str]]
    """Each one's amount, pool and text."""
    dice: list[tuple[str, str | None, tuple[int, ...]]]
    """Each pool's name, colour and faces."""
    odds_of: str
    odds: list[Bar]
    outlook: list[str]
    result: str
    right: list[str]
    upkeep: list[str]
    played: list[str]
    """Only where it is not what the rules call for."""
    verdict: str
    findings: list[str]
    notes: list[str]
    marks: list[Mark]


def card(ruling: Ruling, geography: Geography, scrub: Callable[[str], str]) -> Card:
    def clean(texts: Iterable[str]) -> list[str]:
        return [scrub(text) for text in texts]

    action = ruling.action if isinstance(ruling.action, Action) else None
    outcome, odds = ruling.outcome, ruling.odds
    state = ruling.verdict if ruling.status == "resolved" or (action and ruling.verdict != "pending") else ruling.status
    tallest = max(odds.values(), default=1)
    is_waiting = ruling.status == "needs_dice"
    told = ("illegal_action", "wrong_result") if ruling.played else ("illegal_action",)  # By other parts of the card.
    return Card(
        title=scrub(ruling.title),
        numbers=action.numbers if action else "",
        state=state,
        badge=_BADGES[state],
        reasons=[(r.amount, r.pool, scrub(r.text)) for r in ruling.reasons],
        dice=[(p.name, p.colour, f) for p, f in zip(action.pools if action else (), ruling.dice, strict=False) if f],
        odds_of=ruling.game.odds_of,
        odds=[
            Bar(str(value), percent(chance), float(chance / tallest), outcome is not None and value == outcome.hits)
            for value, chance in odds.items()
        ],
        outlook=clean(f"{label}: {figure}" for label, figure in ruling.game.outlook(action)) if is_waiting else [],
        result=scrub(outcome.summary) if outcome else dice_due(ruling) if is_waiting else "",
        right=clean(ruling.right),
        upkeep=clean(described([e.change for e in outcome.effects if e.role == "upkeep"])) if outcome else [],
        played=clean(ruling.played) if ruling.verdict in ("differs", "cannot_tell") else [],
        verdict=VERDICTS[ruling.verdict] if state == ruling.verdict else "",
        findings=clean(message for kind, message in ruling.findings if kind not in told),
        notes=clean(notes(ruling)),
        marks=[mark._replace(map=scrub(mark.map), text=scrub(mark.text)) for mark in marks(ruling, geography)],
    )
