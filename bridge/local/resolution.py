"""Resolves what is pending in one save or log, for the command line, the watcher and the page."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from bridge.events.typed_dice import ROLLED_HERE, typed_dice
from bridge.local.modules import mismatch, require_module
from bridge.local.settings import overlay_folder
from bridge.model.actions import Action, Choice, Outcome
from bridge.referee import Referee, Review, require_referee
from bridge.referee.ruling import Ruling
from bridge.show.overlay import overlay
from bridge.show.ruling import as_json
from bridge.text.errors import UsageError
from parsers import FileError, Log, read_log
from parsers.errors import MAX_MEGABYTES
from parsers.writer import is_ours, write_atomically

_PIECES_IN_A_RESULT = 20


@dataclass(frozen=True, slots=True)
class Setup:
    """What every command that reads a game may be told."""

    module: Path | None = None
    profile: Path | None = None
    rules: Path | None = None
    max_megabytes: int = MAX_MEGABYTES

    @classmethod
    def of(cls, options: Any) -> "Setup":
        return cls(options.module, options.profile, options.rules, options.max_size)


@dataclass(slots=True)
class Resolution:
    log: Log
    referee: Referee
    review: Review
    parts: list[tuple[Log, int, int]]
    said: list[str]
    """The declarations and dice that were given outside the log."""
    notes: list[str] = field(default_factory=list)
    overlay: Path | None = None
    alternative_overlays: dict[tuple[int, str], Path] = field(default_factory=dict)
    """By the index in `pending` and the alternative's name."""

    @property
    def pending(self) -> list[Ruling]:
        """Of an earlier log, only what can still be made or put right; its skipped upkeep is let be."""

        def is_open(ruling: Ruling) -> bool:
            is_own = self.log.path in (ruling.path, ruling.rolled_at and ruling.rolled_at[0])
            return is_own or any(effect.role != "upkeep" for effect in ruling.to_do)

        return [ruling for ruling in self.review.rulings if ruling.is_pending and is_open(ruling)]

    @property
    def settled(self) -> list[Ruling]:
        return [ruling for ruling in self.review.rulings if not ruling.is_pending and ruling.path == self.log.path]

    @property
    def is_refused(self) -> bool:
        return any(ruling.status in ("illegal", "ambiguous") for ruling in self.pending)

    def content(self, *, short: bool = False) -> bytes | None:
        """The overlay's bytes; None where there is nothing to play."""
        if not any(ruling.status == "resolved" for ruling in self.pending):
            return None
        return overlay(self.referee, self.review, self.log, self.pending, self.said, short=short)

    def choosing(self, ruling: Ruling, alternative: Outcome) -> "Resolution":
        """The same, with an alternative in place of a ruling's default."""
        chosen = {**self.review.chosen, ruling.key: alternative.name}
        return replace(self, review=self.referee.rule(self.parts, self.said, chosen), alternative_overlays={})

    def write(self, path: Path, *, short: bool = False) -> None:
        """Write the overlay, and one beside it for each alternative that is the attacker's to choose."""
        if any(
            path.exists() and path.samefile(other)
            for other in (self.referee.binding.module.path, *(log.path for log, _, _ in self.parts))
        ):
            raise UsageError(f"{path} is an input, and inputs are never changed; choose another name with -o.")
        if (content := self.content(short=short)) is None:
            return
        write_atomically(path, content)
        self.overlay = path

    def write_alternatives(self, *, short: bool = False) -> None:
        for index, ruling in enumerate(self.pending if self.overlay else ()):
            for alternative in (outcome for outcome in ruling.alternatives if outcome.chooser == "attacker"):
                assert self.overlay is not None and isinstance(ruling.action, Action)
                where = f"{index + 1} " if len(self.pending) > 1 else ""
                name = re.sub(r"[^\w ,-]+", "", where + alternative.name.replace(";", ","))
                path = _unclaimed(self.overlay.with_name(f"{self.overlay.stem} ({name}){self.overlay.suffix}"))
                if content := self.choosing(ruling, alternative).content(short=short):
                    write_atomically(path, content)
                    self.alternative_overlays[index, alternative.name] = path

    def as_json(self) -> dict[str, Any]:
        actions = [as_json(ruling) for ruling in self.pending]
        for index, action in enumerate(actions):
            for alternative in action["alternatives"]:
                path = self.alternative_overlays.get((index, alternative["name"]))
                alternative["overlay"] = path and str(path)
        scrub = self.review.timeline.secrets.scrub_all
        told = scrub({"actions": actions, "settled": [as_json(ruling) for ruling in self.settled], "notes": self.notes})
        return told | {"overlay": self.overlay and str(self.overlay)}


def resolve(
    log: Log, setup: Setup, declare: Sequence[str] = (), dice: str | None = None, *, roll: bool = False
) -> Resolution:
    module = require_module(log, setup.module)
    referee = require_referee(module, setup.profile, setup.rules)
    said = [" ".join(line.split()) for line in declare]
    if dice is not None:
        said.append("dice " + " ".join(dice.lower().split()).removeprefix("dice "))
        if typed_dice(said[-1]) is None:
            raise UsageError(f'"{dice}" is no roll; give faces from 1 to 6, as in --dice 3 or --dice "1,3,5,6 / 2,5".')
    parts = [(log, 0, len(log.record))]
    review = referee.rule(parts, said)
    if log.steps and _may_answer_an_earlier_log(review) and (earlier := _earlier(log, referee, setup)):
        longer = referee.rule([*earlier, *parts], said)
        # What differs between the two logs must be a result that the earlier one called for.
        start = next(moment for moment in reversed(longer.timeline.moments) if moment.is_gap)
        if start.path != log.path or all(seen.owner for seen in start.seen):
            parts, review = [*earlier, *parts], longer
    notes = [*filter(None, [mismatch(log, module)]), *review.notes]
    if dice is not None and any(is_typed and at == len(log.steps) for _, at, is_typed in review.stray_rolls):
        notes.append(
            "Not all of --dice was used: typed dice never override a button, and need an action that waits for them."
        )
    for _ in range(len(review.rulings) * roll):
        if (line := _roll(review)) is None:
            break
        said.append(line + ROLLED_HERE)
        notes.append(f"vassal-bridge rolled the {line} itself; the opponent cannot check that.")
        review = referee.rule(parts, said)
    for path, step, is_typed in review.stray_rolls:
        if path == log.path and not is_typed:
            notes.append(
                f"The roll at step {step} belongs to no action that we can see. "
                f'Declare before you roll, as in "{referee.game.example}", or give that with --declare.'
            )
    if said and any(ruling.status == "resolved" for ruling in review.rulings):
        notes.append("Send the overlay to your opponent: only it records what was given here.")
    return Resolution(log, referee, review, parts, said, notes)


def default_path(log: Log, folder: Path | None = None, kind: str = "overlay") -> Path:
    """Logs of two games often share a name, so their overlays go to folders named as theirs are."""
    folder = folder or overlay_folder() / (log.path.resolve().parent.name or "game")
    stem = log.path.stem if log.path.suffix.lower() == ".vlog" else log.path.name
    return _unclaimed(folder / f"{stem}.{kind}.vlog")


def _unclaimed(path: Path) -> Path:
    """We replace only what we wrote; a player may have saved their own log under this name."""
    for count in range(1, 1000):
        candidate = path if count == 1 else path.with_stem(f"{path.stem} {count}")
        with suppress(FileError):
            if not candidate.exists() or is_ours(read_log(candidate)):
                return candidate
    raise UsageError(f"{path} and its like are taken; choose another place with -o.")


def _may_answer_an_earlier_log(review: Review) -> bool:
    choices = (s for moment in review.timeline.moments for s in moment.said if isinstance(s.meaning, Choice))
    return (
        bool(review.stray_rolls)
        or not review.rulings
        or any(said.owner is None for said in choices)
        or any(r.declared_at is None for r in review.rulings)
    )


def _earlier(log: Log, referee: Referee, setup: Setup) -> list[tuple[Log, int, int]]:
    """The defender may roll or choose in a log of their own, so the attacker's is looked for beside it."""
    from bridge.mail import earlier_logs

    legs = earlier_logs(log, referee.binding.module, setup.max_megabytes, _PIECES_IN_A_RESULT)[-2:]
    return [(read_log(leg.path, max_megabytes=setup.max_megabytes), leg.first, leg.last) for leg in legs]


def _roll(review: Review) -> str | None:
    """The dice that the first waiting action lacks."""
    for ruling in review.rulings:
        if ruling.status == "needs_dice" and isinstance(ruling.action, Action):
            due = [(pool, pool.count - len(dice)) for pool, dice in zip(ruling.action.pools, ruling.dice, strict=True)]
            groups = (
                f"{pool.colour or ''} {','.join(str(secrets.randbelow(6) + 1) for _ in range(n))}".strip()
                for pool, n in due
                if n > 0
            )
            return "dice " + " / ".join(groups)
    return None
