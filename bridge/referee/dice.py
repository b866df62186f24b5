"""Which dice fill which of an action's pools. Rolls go to declarations in order, and several clicks fill one pool."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile

from bridge.model.actions import Pool
from bridge.model.game import AnyGame
from bridge.referee.moments import Die

Click = list[Die]
Pools = tuple[tuple[Die, ...], ...]


def clicks(dice: Iterable[Die]) -> Iterable[Click]:
    """Dice as they were rolled together. Each click is of one colour."""
    return (list(click) for _, click in groupby(dice, key=lambda die: (die.click, die.colour)))


def can_open(game: AnyGame, die: Die) -> bool:
    """Whether it may begin an action. Dice of the other colours only answer one."""
    return die.colour in (None, next(iter(game.vocabulary.dice), None))


class Dealer:
    def __init__(self, game: AnyGame, rolled: Sequence[Click], rivals: int) -> None:
        """`rivals` is the number of other declarations that were waiting too when the first click fell."""
        self._first_colour = next(iter(game.vocabulary.dice), None)
        self._clicks = [list(click) for click in rolled]
        self._rivals = rivals
        self._is_decided: Callable[[], bool] = bool

    def deal(self, pools: Sequence[Pool], is_decided: Callable[[Pools], bool]) -> Pools:
        """`is_decided` tells whether the dice so far make the rest needless, as after a miss."""
        dealt: list[tuple[Die, ...]] = []
        self._is_decided = lambda: bool(dealt) and is_decided((*dealt, *(() for _ in pools[len(dealt) :])))
        for index, pool in enumerate(pools):
            self._clicks = [click for click in self._clicks if click]
            taken = [die for earlier in dealt for die in earlier]
            later = pools[index + 1 :]
            dealt.append(tuple(self._fill(pool, later, taken) or self._other_button(pool, later, taken)))
            if not dealt[0]:
                return tuple(() for _ in pools)
        return tuple(dealt)

    def spoilt(self) -> Pools:
        """The dice of an illegal action: with no pools to go by, those that follow one another."""
        if not self._clicks or not self._first_colour:
            return (tuple(click[0] for click in self._clicks[:1]),)
        dice = list(self._clicks[0])
        for click in self._clicks[1:]:
            is_new = self._rivals or click[0].when.stirred != dice[-1].when.stirred
            if _is_parted(dice[-1], click[0]) or (is_new and not self._answers(click)):
                break
            dice += click
        return (tuple(dice),)

    def _answers(self, click: Click) -> bool:
        return click[0].colour not in (None, self._first_colour)

    def _fill(self, pool: Pool, later: Sequence[Pool], taken: list[Die]) -> list[Die]:
        if pool.colour is None:  # So many dice decide, whatever else was rolled with them.
            return [die for click in self._clicks for die in click][: pool.count]
        dice: list[Die] = []
        for click in self._clicks:
            if click[0].colour not in (None, pool.colour):
                if dice:
                    break
                continue
            if not (self._adds_to(pool, later, click, dice) if dice else self._opens(pool, later, click, taken)):
                break
            count = pool.count if not dice and _serves_several(pool, later, click) else len(click)
            dice += click[:count]
            del click[:count]
        return dice

    def _other_button(self, pool: Pool, later: Sequence[Pool], taken: list[Die]) -> list[Die]:
        """A die is a die: just the right number, with no declaration before them, will do from the wrong button."""
        click = next((click for click in self._clicks if click), [])
        if self._rivals or not click or len(click) != pool.count:
            return []
        when = click[0].when
        if taken:
            last = taken[-1].when
            is_next = when.at > last.at and not when.has_declaration_since(last)
            is_its = is_next and not self._is_decided()
        else:
            is_its = when.declared > 0 and all(other.count != len(click) for other in later)
        dice = list(click) if is_its and not when.business else []
        del click[: len(dice)]
        return dice

    def _opens(self, pool: Pool, later: Sequence[Pool], click: Click, taken: list[Die]) -> bool:
        may_interleave = any(other.colour == self._first_colour for other in later)
        if taken and (_is_parted(taken[-1], click[0]) or (not may_interleave and self._has_other(taken[-1], click[0]))):
            return self._is_still_due(pool, click, taken[-1])
        if pool.count:
            return True
        # No dice are due. Unknown terrain may still give some; and an answer that can be nothing else is a mistake.
        is_its = self._answers(click) and not any(o.colour == pool.colour or o.count == len(click) for o in later)
        if pool.is_open:
            return is_its or not (self._rivals or any(other.count == len(click) for other in later))
        return is_its and not self._rivals

    def _adds_to(self, pool: Pool, later: Sequence[Pool], click: Click, dice: list[Die]) -> bool:
        """A further click joins a pool if it fits; one that overfills it, only if it can be nothing else."""
        last, die, room = dice[-1], click[0], pool.count - len(dice)
        if die.when.turn > last.when.turn and not (die.when.declared or die.when.business) and len(click) == room:
            return True  # The dice that were missed, rolled in a later log.
        if _is_parted(last, die) or self._has_other(last, die) or (die.is_typed and die.when.at == last.when.at):
            return False
        if len(click) <= room:
            return True
        has_other_use = any(die.colour in (None, other.colour) and (other.count or other.is_open) for other in later)
        is_piecemeal = room > 0 or pool.is_open or len(click) == 1
        return is_piecemeal and not (
            self._rivals or has_other_use or die.is_typed or die.when.stirred > last.when.stirred
        )

    def _has_other(self, one: Die, other: Die) -> bool:
        """Whether another action's first dice lie between two."""
        start, end = sorted((one.when.at, other.when.at))
        return any(c and c[0].colour == self._first_colour and start < c[0].when.at < end for c in self._clicks)

    def _is_still_due(self, pool: Pool, click: Click, last: Die) -> bool:
        """The defender may roll for several attacks at once, and in a log of their own."""
        die = click[0]
        if not pool.count and not (pool.is_open and die.colour):
            return False
        is_later_log = die.when.turn > last.when.turn
        if is_later_log and die.when.declared:
            return False
        if (is_later_log or die.is_given) and not self._is_decided():
            return True
        following = (other for other in self._clicks if other and other[0].when.at >= die.when.at)
        sizes = [len(other) for other in takewhile(lambda other: other[0].colour == die.colour, following)]
        return die.colour is not None and len(sizes) > 1 and sizes[0] == pool.count and max(sizes) > 1


def _is_parted(one: Die, other: Die) -> bool:
    """By a declaration, or the end of a log."""
    return (one.when.turn, one.when.declared) != (other.when.turn, other.when.declared)


def _serves_several(pool: Pool, later: Sequence[Pool], click: Click) -> bool:
    """One click may hold the dice of several pools."""
    others = [other for other in later if click[0].colour in (None, other.colour)]
    due = pool.count + sum(other.count for other in others)
    return bool(pool.count) and (len(click) == due or (len(click) > due and any(other.is_open for other in others)))
