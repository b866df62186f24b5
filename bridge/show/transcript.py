"""A log in plain words, step by step."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from bridge.events import prefixes
from bridge.events.rolls import RollReader
from bridge.events.secrets import NOWHERE, UNSEEN, Secrets, piece_name, place_name
from bridge.events.speakers import speaker
from bridge.text.words import HIDDEN
from parsers import Log, Piece, Position, Step, read_talk
from parsers.chat import as_shown, plain
from parsers.commands import OnPiece, SetProperty
from parsers.dice import Roll
from parsers.naming import shown_layers
from parsers.steps import echoed
from parsers.tokens import field

Kind = Literal["talk", "roll", "move", "change", "undo", "report"]
REFEREE = "Referee"


@dataclass(slots=True, frozen=True)
class Line:
    kind: Kind
    text: str
    """One line of plain text that reads alone, so it names the player. It is scrubbed, but not escaped."""
    player: str | None = None
    """`REFEREE` on a report that bears our mark, which anyone can forge."""


@dataclass(slots=True, frozen=True)
class _Sight:
    """What every player can see of a piece."""

    name: str
    place: str
    spot: tuple[str | None, tuple[int, int]] | None
    looks: tuple[str, ...]


def tell(log: Log, position: Position, secrets: Secrets | None = None) -> Iterator[tuple[Step, list[Line]]]:
    """Each step of `log.record` with its lines, which may be none.

    `position` starts as `log.saved_position(module)`, and stands just after a step when that step is yielded.
    """
    secrets = secrets or Secrets()
    secrets.learn(log, position)
    rolls = RollReader(position)
    for step in log.record:
        acted = list(_play(step, position))
        lines = [*_said(step, position, rolls.read(step)[0]), *acted]
        yield step, [_safe(line, secrets) for line in lines or _properties(step)]


def _safe(line: Line, secrets: Secrets) -> Line:
    return Line(line.kind, " ".join(secrets.scrub(line.text).split()), secrets.scrub_all(line.player))


def _said(step: Step, position: Position, rolls: list[Roll]) -> Iterator[Line]:
    if step.is_undo:
        echoes = [plain(echoed(line) or line) for line in step.chat]
        unknown = "; ".join(filter(None, echoes)) or "an earlier step"
        yield Line("undo", f"Undo of step {step.undoes.number}" if step.undoes else f"Undo of {unknown}")
        return
    for line in step.chat:
        if roll := next((roll for roll in rolls if roll.report == line), None):
            rolls.remove(roll)
            yield _rolled(roll)
        elif talk := read_talk(line, position.players):
            if text := as_shown(talk.text):
                yield Line("talk", f"{talk.speaker}: {text}", talk.speaker)
        elif text := plain(line):
            yield Line("report", text, REFEREE if line.startswith(prefixes.ANY) else None)
    yield from map(_rolled, rolls)


def _rolled(roll: Roll) -> Line:
    if not (roll.faces or roll.button):
        return Line("roll", plain(roll.report), roll.player)
    faces = roll.shown + (f" ({roll.button})" if roll.button else "")
    return Line("roll", f"{roll.player} rolls {faces}" if roll.player else f"Rolled {faces}", roll.player)


def _play(step: Step, position: Position) -> Iterator[Line]:
    """Compares each touched piece before and after, so the many commands of one drag make one line."""
    before: dict[str, _Sight | None] = {}
    decks: dict[str, list[Piece]] = {}
    for command in step.commands:
        if isinstance(command, OnPiece):
            for piece_id in position.touched_by(command):
                if piece_id not in before:
                    before[piece_id] = _see(position.pieces.get(piece_id), position)
            if (stack := position.stacks.get(command.id)) and stack.deck is not None:
                decks.setdefault(stack.id, list(stack.members))
        position.play([command])
    player, _ = speaker(step, position)
    told = Counter[tuple[Kind, str, str, str]]()
    for piece_id, old in before.items():
        told.update(_differences(old, _see(position.pieces.get(piece_id), position)))
    for (kind, verb, name, rest), count in told.items():
        what = name if count == 1 else f"{count} hidden pieces" if name == HIDDEN else f"{count} × {name}"
        if kind == "change":
            yield Line(kind, f"{what} {rest}", player)
        else:
            yield Line(kind, f"{player} {verb}s {what} {rest}" if player else f"{_PAST[verb]} {what} {rest}", player)
    for deck_id, cards in decks.items():
        if (deck := position.stacks.get(deck_id)) and deck.members != cards and set(deck.members) == set(cards):
            yield Line("change", f"{deck.deck} is shuffled", player)


_PAST = {"move": "Moved", "place": "Placed", "remove": "Removed"}


def _see(piece: Piece | None, position: Position) -> _Sight | None:
    if piece is None or (place := place_name(piece, position)) in (NOWHERE, UNSEEN):
        return None
    spot = None if position.is_private(piece.map) else (piece.map, piece.point)
    looks = () if position.is_hidden(piece) else tuple(_looks(piece, position))
    return _Sight(piece_name(piece, position), place, spot, looks)


def _looks(piece: Piece, position: Position) -> Iterator[str]:
    for _, layer, level in shown_layers(piece, position):
        if not layer.follows:
            shows = field(layer.level_names, abs(level) - 1).strip("+ ") or f"level {level}"
            yield f"{layer.name or 'layer'} {'off' if level <= 0 else 'on' if len(layer.images) == 1 else shows}"
    for trait in piece.traits("rotate"):
        yield f"facing {piece.state_of(trait)}"
    for trait in piece.traits("label"):
        yield f'label "{plain(piece.state_of(trait))}"'


def _differences(old: _Sight | None, new: _Sight | None) -> Iterator[tuple[Kind, str, str, str]]:
    if old and not new:
        yield "move", "remove", old.name, f"from {old.place}"
    elif new and not old:
        yield "move", "place", new.name, f"at {new.place}"
    elif old and new:
        if old.place != new.place:
            yield "move", "move", new.name, f"from {old.place} to {new.place}"
        elif old.spot != new.spot:
            yield "move", "move", new.name, f"within {new.place}"
        if HIDDEN in (old.name, new.name):
            if old.name != new.name and old.spot == new.spot:
                yield "change", "", new.name, f"at {new.place}: {'now hidden' if new.name == HIDDEN else 'revealed'}"
        elif old.name != new.name:
            yield "change", "", old.name, f"at {new.place} becomes {new.name}"
        elif changed := [now for was, now in zip(old.looks, new.looks, strict=False) if was != now]:
            yield "change", "", new.name, f"at {new.place}: {', '.join(changed)}"


def _properties(step: Step) -> Iterator[Line]:
    """Modules keep their own books in properties, so these are told only where a step does nothing else."""
    for command in step.commands:
        if isinstance(command, SetProperty) and command.old != command.value:
            yield Line("change", f"{command.name} is now {command.value or 'empty'}")
