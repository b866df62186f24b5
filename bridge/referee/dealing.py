"""Which dice fill which of an action's pools. Rolls go to declarations in order, and several clicks fill one pool."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from bridge.model.actions import Pool
from bridge.referee.moments import Die
from bridge.referee.record import Click, Record


class Dealer:
    def __init__(self, record: Record, clicks: Sequence[Click], rivals: int) -> None:
        """`rivals` is the number of later declarations that were waiting too when the first of `clicks` fell."""
        self._record = record
        self._clicks = [list(click) for click in clicks]
        self._rivals = rivals
        self._is_decided = False

    def deal(self, pools: Sequence[Pool], is_decided: Callable[[list[list[Die]]], bool]) -> list[list[Die]]:
        """`is_decided` tells whether the dice so far make the rest needless, as after a miss."""
        dealt: list[list[Die]] = []
        for index, pool in enumerate(pools):
            self._clicks = [click for click in self._clicks if click]
            self._is_decided = bool(dealt) and is_decided([*dealt, *([] for _ in pools[index:])])
            taken, later = [die for earlier in dealt for die in earlier], pools[index + 1 :]
            dealt.append(self._fill(pool, later, taken) or self._other_button(pool, taken))
            if not dealt[0]:
                return [[] for _ in pools]
        return dealt

    def spoilt(self, *, has_colours: bool) -> list[Die]:
        """The dice of an illegal action: with no pools to go by, those that follow one another."""
        if not self._clicks or not has_colours:
            return [click[0] for click in self._clicks[:1]]
        dice = list(self._clicks[0])
        for click in self._clicks[1:]:
            is_new = self._rivals or not self._record.is_same_log(dice[-1].at, click[0].at)
            if self._record.declarations(dice[-1].at + 1, click[0].at + 1) or (is_new and click[0].colour != "red"):
                break
            dice += click
        return dice

    def _fill(self, pool: Pool, later: Sequence[Pool], taken: list[Die]) -> list[Die]:
        if pool.colour is None:  # One die decides, whatever else was rolled with it.
            return [click.pop(0) for click in self._clicks[:1]]
        dice: list[Die] = []
        for click in self._clicks:
            if click[0].colour not in (None, pool.colour):
                if dice:
                    break
                continue
            if not (self._adds_to(pool, later, click, dice) if dice else self._opens(pool, later, click, taken)):
                break
            count = pool.count if not dice and self._serves_several(pool, later, click) else len(click)
            dice += click[:count]
            del click[:count]
        return dice

    def _other_button(self, pool: Pool, taken: list[Die]) -> list[Die]:
        """A die is a die: just the right number, straight after the others, will do from the wrong button."""
        click = next((click for click in self._clicks if click), [])
        if not taken or self._rivals or self._is_decided or not click or len(click) != pool.count:
            return []
        dice = [] if click[0].at != taken[-1].at + 1 else list(click)
        del click[: len(dice)]
        return dice

    def _opens(self, pool: Pool, later: Sequence[Pool], click: Click, taken: list[Die]) -> bool:
        may_interleave = any(other.colour == "black" for other in later)
        if taken and self._is_parted(taken[-1], click[0], may_interleave=may_interleave):
            return self._is_still_due(pool, click, taken[-1])
        if pool.count:
            return True
        # No dice are due. Unknown terrain may still give some; and red ones that can be nothing else are a mistake.
        is_red = click[0].colour == "red" and not any(o.colour == "red" or o.count == len(click) for o in later)
        if pool.is_open:
            return is_red or not (self._rivals or any(other.count == len(click) for other in later))
        return is_red and not self._rivals

    def _serves_several(self, pool: Pool, later: Sequence[Pool], click: Click) -> bool:
        """One click may hold black and red together, or the red of all the units in a hex."""
        others = [other for other in later if click[0].colour in (None, other.colour)]
        due = pool.count + sum(other.count for other in others)
        return bool(pool.count) and (len(click) == due or (len(click) > due and any(other.is_open for other in others)))

    def _adds_to(self, pool: Pool, later: Sequence[Pool], click: Click, dice: list[Die]) -> bool:
        """A further click joins a pool if it fits; one that overfills it, only if it can be nothing else."""
        last, room = dice[-1], pool.count - len(dice)
        if self._is_parted(last, click[0]) or (click[0].is_typed and click[0].at == last.at):
            return False
        if len(click) <= room:
            return True
        has_other_use = any(
            click[0].colour in (None, other.colour) and (other.count or other.is_open) for other in later
        )
        is_piecemeal = room > 0 or pool.is_open or len(click) == 1
        is_played = any(moment.seen or moment.is_banter for moment in self._record.moments[last.at : click[0].at])
        return is_piecemeal and not (self._rivals or has_other_use or is_played or click[0].is_typed)

    def _is_parted(self, one: Die, other: Die, *, may_interleave: bool = False) -> bool:
        """Whether a declaration, another action's black dice or the end of a log lies between two dice."""
        start, end = sorted((one.at, other.at))
        if not self._record.is_same_log(start, end) or self._record.declarations(start + 1, end + 1):
            return True
        has_black = any(click and click[0].colour == "black" and start < click[0].at < end for click in self._clicks)
        return has_black and not may_interleave

    def _is_still_due(self, pool: Pool, click: Click, last: Die) -> bool:
        """The defender may roll for several attacks at once, and in a log of their own."""
        record, die = self._record, click[0]
        if not pool.count and not (pool.is_open and die.colour):
            return False
        if not record.is_same_log(last.at, die.at):
            if record.declarations(record.start_of_log(die.at), die.at + 1):
                return False
            if not self._is_decided:
                return True
        elif die.is_typed and record.moments[die.at].player is None:
            return not self._is_decided  # Given on the command line, for whatever still waits.
        following = (other for other in self._clicks if other and other[0].at >= die.at)
        sizes = [len(other) for other in takewhile(lambda other: other[0].colour == die.colour, following)]
        return die.colour is not None and len(sizes) > 1 and sizes[0] == pool.count and max(sizes) > 1
