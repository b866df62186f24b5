"""Which dice belong to which action. Rolls go to declarations in order, and several clicks fill one pool."""

from collections.abc import Sequence
from itertools import groupby

from bridge.model.actions import Declaration, Pool
from bridge.referee.timeline import Die, Moment

Click = list[Die]


def clicks_in(moments: Sequence[Moment]) -> list[Click]:
    """The dice that no action has yet, as they were rolled. Each click is of one colour."""
    dice = (die for moment in moments for die in moment.dice if die.owner is None)
    return [list(click) for _, click in groupby(dice, key=lambda die: (die.click, die.colour))]


class Dealer:
    def __init__(self, moments: Sequence[Moment], clicks: Sequence[Click], rivals: int) -> None:
        """`rivals` is the number of later declarations that were waiting too when the first of `clicks` fell."""
        self._moments = moments
        self._clicks = [list(click) for click in clicks]
        self._rivals = rivals

    def deal(self, pools: Sequence[Pool]) -> list[list[Die]]:
        dealt: list[list[Die]] = []
        for index, pool in enumerate(pools):
            taken = [die for earlier in dealt for die in earlier]
            dealt.append(
                self._fill(pool, pools[index + 1 :], taken)
                if pool.count or pool.is_open or pool.colour == "red"
                else []
            )
            if index == 0 and not dealt[0] and pool.count:
                return [[] for _ in pools]
        return dealt

    def _fill(self, pool: Pool, later: Sequence[Pool], taken: list[Die]) -> list[Die]:
        if pool.colour is None:  # One die decides, whatever else was rolled with it.
            return [self._clicks[0].pop(0)] if self._clicks else []
        dice: list[Die] = []
        for click in [click for click in self._clicks if click]:
            colour = click[0].colour
            if colour not in (None, pool.colour):
                if dice and not pool.is_open and len(dice) >= pool.count:
                    break
                if dice and pool.colour == "black":
                    break
                continue
            is_near = not self._is_parted((dice or taken or click)[-1], click[0])
            room = pool.count - len(dice)
            if not dice:
                if not (is_near or self._is_still_due(pool, click, taken)):
                    break
                if not pool.count and ((self._rivals and colour is None) or not (colour or pool.is_open)):
                    break
                if not pool.count and ((self._rivals and not pool.is_open) or any(p.colour == "red" for p in later)):
                    break
            elif not is_near or not self._adds_to(pool, later, click, room, dice):
                break
            whole = pool.count + sum(other.count for other in later if colour in (None, other.colour))
            is_several = (
                not dice
                and pool.count
                and (len(click) == whole or (later and later[-1].is_open and colour is None and len(click) > whole))
            )
            count = room if is_several and not pool.is_open else len(click)
            dice += click[:count]
            del click[:count]
        return dice

    def _adds_to(self, pool: Pool, later: Sequence[Pool], click: Click, room: int, dice: list[Die]) -> bool:
        """A further click joins a pool if it fits; one that overfills it, only if it can be nothing else."""
        if click[0].is_typed and dice[-1].is_typed and click[0].at == dice[-1].at:
            return False
        if len(click) <= room:
            return True
        has_other_use = self._rivals or any(
            click[0].colour in (None, other.colour) and (other.count or other.is_open) for other in later
        )
        is_piecemeal = room > 0 or pool.is_open or len(click) == 1
        return not has_other_use and is_piecemeal and not any(m.seen for m in self._moments[dice[-1].at : click[0].at])

    def _is_parted(self, one: Die, other: Die) -> bool:
        """Whether a declaration, another action's black dice or the end of a log lies between two dice."""
        start, end = sorted((one.at, other.at))
        between = self._moments[start + 1 : end + 1]
        if any(moment.is_gap or any(isinstance(s.meaning, Declaration) for s in moment.said) for moment in between):
            return True
        return any(click and start < click[0].at < end and click[0].colour == "black" for click in self._clicks)

    def _is_still_due(self, pool: Pool, click: Click, taken: list[Die]) -> bool:
        """The defender may roll for several attacks at once, and in a log of their own."""
        start, at = taken[-1].at, click[0].at
        if not pool.count and not (pool.is_open and click[0].colour):
            return False
        logs = [n for n in range(start + 1, at + 1) if self._moments[n].is_gap]
        if logs:
            since = self._moments[logs[-1] : at + 1]
            return not any(isinstance(said.meaning, Declaration) for moment in since for said in moment.said)
        if click[0].is_typed and not self._moments[at].player:
            return True  # Given on the command line, for whatever still waits.
        following = [c for c in self._clicks if c and c[0].at >= at]
        run = next(groupby(following, key=lambda c: c[0].colour))[1]
        sizes = [len(c) for c in run]
        return click[0].colour is not None and len(sizes) > 1 and sizes[0] == pool.count and max(sizes) > 1
