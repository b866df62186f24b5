"""Which payments are for an action. Players pay for other things from the same track."""

from collections.abc import Collection, Iterable, Sequence

from bridge.model.actions import Action
from bridge.model.game import AnyGame
from bridge.model.table import AVAILABLE, Change, Move, SetTrack
from bridge.referee.moments import Seen, When


def is_payment(action: Action, seen: Seen) -> bool:
    """Each is one point."""
    return isinstance(seen.change, SetTrack) and seen.change.track == action.purse and seen.change.by < 0


def payments(action: Action, changes: Iterable[Seen]) -> list[Seen]:
    return [seen for seen in changes if is_payment(action, seen)]


def is_for_other_business(game: AnyGame, action: Action, rolled: When, payment: Seen) -> bool:
    """In the action's own log, both a word and a move must say so. In a later one, either will do."""
    is_named = payment.when.business is not None
    if payment.when.turn == rolled.turn:
        return (
            is_named
            and payment.after is not None
            and (_places(game, action, payment.after) or not game.stake(action, payment.after))
        )
    beside = [change for change in (payment.before, payment.after) if change and not payment.when.is_gap]
    is_own = any(isinstance(change, Move) and change.unit.side == action.side for change in beside)
    if not beside and payment.when.player not in (None, rolled.player):
        return False  # The opponent moves the marker that was forgotten.
    return is_named or (is_own and all(_places(game, action, c) or not game.stake(action, c) for c in beside))


def prepaid(
    game: AnyGame,
    action: Action,
    spare: Sequence[Seen],
    begun: Sequence[Seen],
    declared: When,
    shared: Collection[When],
) -> list[Seen]:
    """All that was paid after the declaration. Of what was paid before it, the latest that comes to the price.

    `shared` are the steps that have paid for another action too.
    """
    paid = payments(action, spare)
    after = [seen for seen in paid if seen.when.at > declared.at]
    before = [seen for seen in paid if seen.when.at <= declared.at and not _places(game, action, seen.after)]
    for when in dict.fromkeys(seen.when for seen in reversed(before)):
        since = [seen for seen in before if seen.when.at >= when.at]
        step = [seen for seen in since if seen.when == when]
        is_adjacent = all(seen in paid or seen in begun for seen in spare if when.at <= seen.when.at < declared.at)
        if (
            action.price in (len(since), len(since) + len(after))
            or when in shared
            or (is_adjacent and len(since) >= action.price)
        ):
            return [*after, *since]
        if len(step) == action.price:
            return [*after, *step]
    return after


def _places(game: AnyGame, action: Action, change: Change | None) -> bool:
    """Whether the side brings in a piece, other than a marker of the result."""
    is_placing = isinstance(change, Move) and change.unit.place == AVAILABLE and change.unit.side == action.side
    return change is not None and is_placing and game.stake(action, change) != "firm"
