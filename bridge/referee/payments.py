"""Which payments before a roll were for it. Players pay for other things from the same track."""

from collections.abc import Sequence

from bridge.model.actions import Action
from bridge.model.table import AVAILABLE, Move, SetTrack
from bridge.referee.moments import Seen
from bridge.referee.record import Record


def payments(action: Action, changes: Sequence[Seen]) -> list[Seen]:
    """Each is one point."""
    return [s for s in changes if isinstance(s.change, SetTrack) and s.change.track == action.purse and s.change.by < 0]


def is_for_placing(record: Record, action: Action, payment: Seen) -> bool:
    """Whether the side's next move, before it says or rolls anything, is to bring in a piece."""
    for moment in record.moments[payment.at + 1 : record.end_of_log(payment.at)]:
        if moment.said or moment.dice:
            break
        for move in (seen.change for seen in moment.seen if isinstance(seen.change, Move)):
            return move.unit.place == AVAILABLE and move.unit.side == action.side
    return False


def prepaid(
    record: Record, action: Action, changes: Sequence[Seen], begun: Sequence[Seen], declared_at: int
) -> list[Seen]:
    """All that was paid after the declaration. Of what was paid before it, the latest that comes to the cost."""
    paid, cost = payments(action, changes), action.facts.get("cost", 0)
    after = [seen for seen in paid if seen.at > declared_at]
    before = [seen for seen in paid if seen.at <= declared_at and not is_for_placing(record, action, seen)]
    for at in dict.fromkeys(seen.at for seen in reversed(before)):
        since = [seen for seen in before if seen.at >= at]
        step = [seen for seen in since if seen.at == at]
        is_for_several = any(seen.owner for seen in record.moments[at].seen)
        is_adjacent = all(seen in paid or seen in begun for seen in record.changes(at, declared_at))
        if cost in (len(since), len(since) + len(after)) or is_for_several or (is_adjacent and len(since) >= cost):
            return [*after, *since]
        if len(step) == cost:
            return [*after, *step]
    return after
