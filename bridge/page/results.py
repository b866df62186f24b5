"""An arrival's result as the live page shows it, with the alternatives that the player has clicked."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from bridge.model.remarks import Finding
from bridge.page.cards import Card, card
from bridge.review.options import ranked
from bridge.review.resolution import Resolution
from bridge.review.review import Review
from bridge.show.overlay import overlay
from bridge.show.summary import KINDS, headline
from parsers import Log

_FOR_A_SAVE = 8


@dataclass(frozen=True, slots=True)
class Offer:
    """The outcomes of one ruling, the default first."""

    key: int
    names: list[str]
    choosers: list[str | None]
    picked: int


@dataclass(slots=True)
class Result:
    """All of its text is scrubbed."""

    cards: list[tuple[Card, Offer | None]]
    notes: list[str]
    has_overlay: bool
    overlay: Path | None
    """Where the overlay with these choices is on disk, if it is."""
    example: str
    options: list[tuple[str, str, str, float]] = field(default_factory=list)
    """For a save, the most telling actions: side, declaration, numbers, expected hits."""


@dataclass(frozen=True, slots=True)
class Check:
    """What the game so far says of one log. All of its text is scrubbed."""

    headline: str
    findings: list[tuple[str, Finding]]
    is_new_game: bool


def check(game: Review, log: Log) -> Check:
    own = [(KINDS.get(finding.kind, finding.kind), finding) for finding in game.findings if finding.path == log.path]
    return Check(headline(game), own, game.is_new_game)


def choose(resolution: Resolution, picks: Mapping[int, str]) -> tuple[Resolution, dict[int, Offer]]:
    """In the order of play, since one choice may change what a later action has to offer."""
    offers = {}
    for key in [ruling.key for ruling in resolution.pending]:
        ruling = next((ruling for ruling in resolution.pending if ruling.key == key), None)
        if ruling is None or ruling.outcome is None or not ruling.alternatives:
            continue
        outcomes = [ruling.outcome, *ruling.alternatives]
        names = [outcome.name for outcome in outcomes]
        picked = names.index(picks[key]) if picks.get(key) in names else 0
        offers[key] = Offer(key, names, [None, *(outcome.chooser for outcome in ruling.alternatives)], picked)
        if picked:
            resolution = resolution.choosing(ruling, outcomes[picked])
    return resolution, offers


def result(default: Resolution, picks: Mapping[int, str], *, short: bool) -> Result:
    resolution, offers = choose(default, picks)
    made, path = overlay(resolution, short=short), default.overlay if resolution is default else None
    resolution, binding = replace(resolution, by_hand=made.by_hand if made else {}), resolution.referee.binding
    geography, scrub = binding.geography(resolution.log.position(binding.module)), resolution.review.secrets.scrub
    # The buttons take the place of the note on what else may be said.
    cards = [(card(replace(r, alternatives=[]), geography, scrub), offers.get(r.key)) for r in resolution.pending]
    found = Result(cards, [*map(scrub, resolution.notes)], made is not None, path, resolution.referee.game.example)
    if not (resolution.log.steps or cards):
        found.options = [
            (option.action.side, scrub(str(option.declaration)), option.action.numbers, float(option.expected_hits))
            for option in ranked(resolution.referee, resolution.table)[:_FOR_A_SAVE]
        ]
    return found
