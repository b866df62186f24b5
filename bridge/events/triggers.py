"""What a module's triggers may change: by its start-up commands, or after moves that a replay makes without them.

We follow key strokes through traits and buttons, and take nearly every condition to hold. That errs towards excusing a
change and warning of a stale one, never towards accusing a player.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from bridge.binding.moves.hand import Hand
from bridge.events.differences import Difference
from bridge.events.keystrokes import ANY, BUTTONS, Listener, Marked, Signal, of_buttons, of_piece, of_startup, signals
from bridge.events.secrets import piece_name
from parsers import Module, Piece, Position
from parsers.archive import Element
from parsers.commands import SetProperty
from parsers.expressions import holds
from parsers.tokens import split

_FEW = 6


@dataclass(slots=True)
class Reach:
    effects: set[tuple[str, str]] = field(default_factory=set)
    types: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By a piece's id."""

    def may_explain(self, difference: Difference) -> bool:
        subjects = (ANY, difference.subject, *self.types[difference.subject])
        return any((difference.what, subject) in self.effects for subject in subjects)


def follow_startup(module: Module | None, *positions: Position, new_game: bool) -> Reach:
    commands = module.components("StartupGlobalKeyCommand") if module else []
    waiting = [signal for c in commands if _may_run(c, positions, new_game) for signal in of_startup(c)]
    return _follow(module, waiting, positions)


def left_stale(hand: Hand, position: Position) -> list[str]:
    """The names of the pieces and properties that triggers would have kept up with these moves."""
    waiting = [signal for piece, key in hand.keys for signal in signals(piece.type, key)]
    effects = _follow(position.module, waiting, [position], [piece for piece, _ in hand.keys]).effects
    moved = {piece.type for piece, _ in hand.keys}
    made = {command.name for command in hand.commands if isinstance(command, SetProperty)}
    types = {subject for what, subject in effects if what != "property"} - moved
    pieces = [p for p in position.pieces.values() if p.type in types or p in hand.unsure]
    pieces += filter(None, map(position.module.catalogue.marker, hand.unplaced)) if position.module else ()
    properties = {subject for what, subject in effects if what == "property"}
    properties = (properties | (hand.unset & position.properties.keys())) - made
    others = ["other pieces"] * (ANY in types) + ["other properties"] * (ANY in properties)
    return [*_names([p for p in pieces if not position.is_hidden(p)], position), *sorted(properties - {ANY}), *others]


def _names(pieces: list[Piece], position: Position) -> list[str]:
    """Many of one prototype, as a control marker for each space, go by that."""
    slots = position.module.catalogue.by_id if position.module else {}
    sorts: defaultdict[str, set[str]] = defaultdict(set)
    for piece in pieces:
        prototypes = slots[piece.slot_id].prototypes if piece.slot_id in slots else ()
        sorts[next(iter(prototypes), "")].add(piece.basic_name or piece_name(piece, position))
    each = (
        [f"each {sort} (such as {min(names)})"] if sort and len(names) > _FEW else sorted(names)
        for sort, names in sorts.items()
    )
    return list(dict.fromkeys(name for names in each for name in names))


def _follow(
    module: Module | None, waiting: list[Signal], positions: Iterable[Position], moved: Iterable[Piece] = ()
) -> Reach:
    """`moved` are pieces that had keys, and may since have been deleted."""
    reach = Reach()
    if module is None or not waiting:
        return reach
    pieces = [*moved, *(piece for position in positions for piece in position.pieces.values())]
    for piece in pieces:
        reach.types[piece.id].add(piece.type)
    # A marker may be placed, do its work and delete itself, all between the two positions.
    markers: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for piece in (*pieces, *(slot.piece for slot in module.catalogue.slots)):
        markers[piece.type].update(_markers(piece.type, piece.head))
    marker_names = {name for marks in markers.values() for name, _ in marks}
    listeners: defaultdict[str, defaultdict[str, list[Listener]]] = defaultdict(lambda: defaultdict(list))
    for owner in (BUTTONS, *markers):
        for listener in of_buttons(module) if owner is BUTTONS else of_piece(owner, module):
            for stroke in listener.hears:
                listeners[stroke][owner].append(listener)

    def reaches(signal: Signal, owner: str) -> bool:
        if not isinstance(signal.to, Marked):
            return signal.to == owner or (signal.to == ANY and owner != BUTTONS)
        name, _ = signal.to
        is_variable = any(f"{kind};{name};" in owner for kind in ("PROP", "calcProp")) or name not in marker_names
        return owner != BUTTONS and (signal.to in markers[owner] or is_variable)

    while waiting:
        signal = waiting.pop()
        hearing = listeners[signal.stroke]
        for owner in [owner for owner in hearing if reaches(signal, owner)]:
            for listener in hearing.pop(owner):
                reach.effects |= listener.effects
                waiting += listener.sends
    return reach


def _may_run(command: Element, positions: Iterable[Position], new_game: bool) -> bool:
    """A command that sets the game up is often guarded by a global property."""
    if command.get("whenToApply") == "startOfGameOnly" and not new_game:
        return False
    test = command.get("filter") if command.get("hotkeyOrKeyCommand") != "sendHotkey" else None
    try:
        return not test or any(holds(test, position.properties.__getitem__) is not False for position in positions)
    except KeyError:  # The test is about a piece.
        return True


@lru_cache(maxsize=4096)
def _markers(piece_type: str, head: str) -> list[tuple[str, str]]:
    piece = Piece.loose(piece_type, head + "null;0;0")
    return [
        pair
        for trait in piece.traits("mark")
        for pair in zip(split(trait.spec, ","), split(piece.state_of(trait), ","), strict=False)
    ]
