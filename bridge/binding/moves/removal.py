"""How a piece leaves play. That is sure only where the module leaves one way."""

from collections.abc import Iterator
from typing import NamedTuple

from bridge.binding.binding import Binding
from bridge.binding.moves.landing import Landing, NoWayError
from bridge.binding.moves.routes import Routes, Run
from bridge.binding.moves.supply import spare_like
from bridge.binding.places.areas import is_for_later, is_for_losses, is_set_aside
from bridge.binding.table.reader import start_of
from bridge.model.table import AVAILABLE
from parsers import Piece, Position
from parsers.commands import Spot
from parsers.menu import Entry, menu, press

_UNFIT, _LAST_RESORT, _FAIR, _BEST = range(4)
_NOT_SURE = "though the module has another way"


class WayOut(NamedTuple):
    presses: Run
    """Of its own menu; none where players drag it."""
    spot: Spot | None
    """None where it is deleted."""
    guess: str | None = None
    """How it goes, and why that is not sure."""


class Removal:
    def __init__(self, binding: Binding, position: Position, routes: Routes, landing: Landing) -> None:
        self._binding, self._position, self._routes, self._landing = binding, position, routes, landing
        self._geography = binding.geography(position)

    def of(self, piece: Piece) -> WayOut:
        """By its own command; else dragged to where its like are kept; else deleted."""
        runs = self._routes.runs(piece)
        sent = (run for run in runs if self._routes.sends(run[-1], AVAILABLE))
        if fitting := [run for run in sent if self._fitness(piece, run[-1]) != _UNFIT]:
            return self._sent(piece, fitting)
        deleted = max((run for run in runs if run[-1].deletes), key=_merit_of_deleting, default=[])
        other = next(self._other_ways(piece), None)
        if not (deleted and self._is_disposable(piece, deleted[-1])) and (home := self._landing.home(piece)):
            return WayOut([], home, f"to the spares, {_NOT_SURE}" if other else None)
        # What the module keeps must not be deleted.
        if other and other.may_send and is_for_losses(other.name) and not other.is_plain:
            raise NoWayError(f'we cannot tell where the module\'s "{other.name}" sends it')
        if not (other or piece.traits("delete")):
            return WayOut([], None, "by deleting, though players cannot")
        return WayOut(deleted, None, f"by deleting, {_NOT_SURE}" if other else None)

    def _sent(self, piece: Piece, runs: list[Run]) -> WayOut:
        def merit(run: Run) -> tuple[int, bool, bool]:
            """Take Hit may keep a score that Withdraw does not."""
            is_worn_down = len(run) > 1 or bool(run[0].states and run[0].sets)
            is_casualty = self._routes.is_casualty(piece)
            return self._fitness(piece, run[-1]), is_for_losses(run[0].name), is_worn_down == is_casualty

        best = max(runs, key=merit)
        end = best[-1].destination
        assert end
        rivals = [run for run in runs if run[-1].destination != end and merit(run)[0] >= min(merit(best)[0], _FAIR)]
        guess = f'by "{best[-1].name}", {_NOT_SURE}' if rivals else None
        return WayOut(best, self._landing.near(piece, *end), guess)

    def _is_disposable(self, piece: Piece, delete: Entry) -> bool:
        """Players can get another, and are meant to: its Delete is for losses or keeps count, or it has a master."""
        binding, identity = self._binding, self._binding.identify(piece)
        copied = [slot for slot, known in binding.slots if slot in binding.endless and known.is_like(identity)]
        kind = binding.vocabulary.kinds.get(identity.kind)
        is_marker = not ((kind and kind.has_box) or self._routes.is_casualty(piece))
        is_meant = is_for_losses(delete.name) or bool(delete.sets)
        return any(is_meant or (is_marker and slot.is_laid_out) for slot in copied)

    def _other_ways(self, piece: Piece) -> Iterator[Entry]:
        """The commands that may take it out of play; of a casualty also what only a trigger presses."""
        entries = sorted(menu(piece, self._position), key=lambda entry: not is_for_losses(entry.name))
        for entry in entries:
            is_sent = entry.may_send and (entry.destination is None or self._routes.sends(entry, AVAILABLE))
            if is_sent or (is_for_losses(entry.name) and not entry.is_plain):  # Replace may leave a wreck.
                yield entry
        for trait in piece.traits("sendto") if self._routes.is_casualty(piece) else ():
            if (entry := press(piece, trait.fields[1], self._position)).destination is None:
                yield entry

    def _fitness(self, piece: Piece, entry: Entry) -> int:
        """Out of play are pools, the dead, reinforcements and more."""
        assert entry.destination
        identity, (map_name, point) = self._binding.identify(piece), entry.destination
        kind = self._binding.vocabulary.kinds.get(identity.kind)
        layout, area = self._position.layout(map_name), self._geography.areas.at(map_name, point)
        names = (entry.name, map_name, layout.location(point) if layout else "")
        sides = area.name.all("side") if area else []
        if identity.side and sides and identity.side not in sides and kind and kind.has_box:
            return _UNFIT
        is_home = entry.destination == start_of(self._binding, piece, self._position)
        if self._routes.is_casualty(piece):
            if any(map(is_for_losses, names)):
                return _BEST
            return _FAIR if is_home else _UNFIT if any(map(is_for_later, names)) else _LAST_RESORT
        if is_home or (area and area is self._geography.areas.box(identity.side, identity.kind)):
            return _BEST
        if any(map(is_set_aside, names)):
            return _UNFIT
        if any(map(is_for_losses, names)):  # Such a piece can come back.
            spare = spare_like(self._binding, self._position, piece)
            is_boxed = spare and (spare.deck or self._geography.areas.at(spare.map, spare.point))
            return _UNFIT if spare and is_boxed and spare.map != map_name else _LAST_RESORT
        return _FAIR


def _merit_of_deleting(run: Run) -> tuple[bool, bool]:
    """Take Hit or Eliminate may keep a count that Delete does not."""
    return len(run) > 1, is_for_losses(run[-1].name)
