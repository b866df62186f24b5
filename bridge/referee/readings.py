"""What one roll may be. Each reading of a declaration is tried on a copy of the claims, and the moves decide."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from bridge.model.actions import Action, Declaration, Illegal, Recent
from bridge.model.records import record
from bridge.model.table import Change, Move, Table
from bridge.referee.claims import Attention, Claims
from bridge.referee.dice import Click, Dealer
from bridge.referee.episode import Episode, Setting, faces
from bridge.referee.moments import Die, Moment, Said
from bridge.referee.payments import payments, prepaid


class Trial(NamedTuple):
    """A reading, followed up to the next declaration or roll."""

    key: int
    claims: Claims
    end: int
    """The index of the first moment that was not followed."""

    @property
    def episode(self) -> Episode:
        return self.claims.episodes[self.key]

    def amend(self, **changes: object) -> "Trial":
        self.claims.keep(self.episode.but(**changes))
        return self


@record
class Readings:
    claims: Claims
    moments: Sequence[Moment]
    start: int
    """The index of the moment of the roll."""
    taken: Collection[Die | Said]
    clicks: Sequence[Click]
    """The dice that an action may draw on."""
    rivals: int = 0
    """The other declarations that are waiting too."""

    @cached_property
    def settings(self) -> list[Setting]:
        """With the results of earlier actions that are not made yet; and then as the players have the table."""
        return self.settings_on(self.moments[self.start - 1].table)

    def settings_on(self, table: Table) -> list[Setting]:
        now = self.moments[min(self.start, len(self.moments) - 1)].when
        episodes = self.claims.episodes.values()
        due: list[Change] = []
        upkeep: list[Change] = []
        this_round = [e for e in episodes if e.when.turn == now.turn and e.when.round == now.round]
        for episode in episodes:
            # What was played wrongly in an earlier log has been played on from.
            is_open = episode.fit and (episode.last_roll.turn == now.turn or not episode.fit.is_started)
            for effect in episode.fit.to_do() if episode.fit and is_open else ():
                is_this_round = episode in this_round
                due += [effect.change] * (effect.role != "upkeep" or is_this_round)
                upkeep += [effect.change] * (effect.role == "upkeep" and is_this_round)
        spare = tuple(seen for seen in self.claims.spare if seen.when.turn == now.turn)
        changes = [seen for seen in spare if seen.when.round == now.round]
        rolled = max([episode.when.at for episode in episodes if any(episode.pools)], default=0)
        recent = Recent(
            changes=tuple(seen.change for seen in changes),
            latest=tuple(s.change for s in changes if s.when.at > rolled and not (s.when.is_gap or s.when.business)),
            moves=tuple(s.change for s in self.claims.spare if isinstance(s.change, Move) and s.change.unit.individual),
            actions=tuple(e.action for e in this_round if isinstance(e.action, Action) and e.rolled),
        )
        return [Setting(table.after(made), recent, spare) for made in ([due] if due == upkeep else [due, upkeep])]

    def best(self, declaration: Declaration, said: Said | None, base: Episode | None = None) -> Trial:
        """The usual reading; another only if the moves fit that and not the usual one.

        `base` is an episode of an earlier log that these dice may go on with.
        """
        settings = [base.setting] if base else self.settings
        usual = self.attempt(declaration, said, settings[0], base)
        episode, action = usual.episode, usual.episode.action
        if said and not base and (other := self._on_other_tables(declaration, said, episode)):
            return other
        if not episode.rolled or episode.is_complete:
            return usual
        is_short = isinstance(action, Action) and episode.owed and payments(action, episode.maybe)
        if episode.fit and not (episode.fit.is_started or is_short):
            return usual
        fallbacks = action.fallbacks if isinstance(action, Illegal) else ()
        readings = [(r, settings[0]) for r in action.readings] + [(declaration, s) for s in settings[1:]]
        for reading, setting in (*readings, *((reading, settings[0]) for reading in fallbacks)):
            other = self.attempt(reading, said, setting, base)
            is_asked = isinstance(action, Illegal) and reading is not declaration
            is_allowed = reading not in fallbacks or _has_upkeep(other.episode)
            is_anothers = self.rivals and episode.bought and other.episode.bought > episode.bought  # What was paid.
            if is_allowed and not is_anothers and _is_shown(other.episode, episode, needs_proof=is_asked):
                note = f'The moves fit "{reading}", so it is read that way.'
                return other if reading is declaration else other.amend(notes=(note,))
        return usual

    def attempt(
        self, declaration: Declaration, said: Said | None, setting: Setting, base: Episode | None = None
    ) -> Trial:
        trial = self.follow(self.plan(declaration, said, setting, base))
        if trial.episode.fit is None and trial.episode.firm and trial.episode.rolled:
            # A result was made of them, so the dice that seemed unfinished were all that came.
            final = self.follow(self.plan(declaration, said, setting, base, is_final=True))
            return final if isinstance(final.episode.action, Action) else trial
        return trial

    def plan(
        self,
        declaration: Declaration,
        said: Said | None,
        setting: Setting,
        base: Episode | None = None,
        *,
        is_final: bool = False,
    ) -> Episode:
        game = self.claims.referee.game
        action = usual = game.action(setting.table, declaration, setting.recent)
        dealer = Dealer(game, self.clicks, self.rivals)
        if isinstance(action, Illegal):
            pools = dealer.spoilt()
        else:
            pools = dealer.deal(action.pools, lambda dealt: bool(game.outcomes(usual, faces(dealt), [])))
            if any(pools) and any(len(dice) != pool.count for pool, dice in zip(action.pools, pools, strict=True)):
                action = self._recount(action, declaration, setting, pools, is_final=is_final)
                pools = (
                    (*pools, *(() for _ in action.pools))[: len(action.pools)] if isinstance(action, Action) else pools
                )
        first = min((pool[0] for pool in pools if pool), key=lambda die: die.key, default=None)
        origin = said or first or self.clicks[0][0]
        when = (first or origin).when
        last = max((pool[-1].when for pool in pools if pool), default=when)
        episode = Episode(base.key if base else origin.key, when, last, declaration, said, setting, action, pools)
        if not isinstance(action, Action):
            return episode
        if base and isinstance(base.action, Action):
            return self.claims.judged(
                episode.but(firm=base.firm, maybe=base.maybe, choices=base.choices, notes=base.notes)
            )
        begun = [next(seen for seen in reversed(setting.spare) if seen.change is change) for change in action.begun]
        shared = {seen.when for other in self.claims.episodes.values() for seen in other.maybe} if action.purse else ()
        paid = prepaid(game, action, setting.spare, begun, min(origin.when, episode.when), shared)[: action.price]
        held = (line for line in self.claims.unheard if line.key > origin.key and self.claims.is_about(episode, line))
        return self.claims.judged(episode.but(maybe=(*begun, *paid), choices=tuple(held)))

    def follow(self, episode: Episode) -> Trial:
        claims, own = self.claims.copy(), {*episode.rolled, episode.said}
        claims.unheard = [said for said in claims.unheard if said not in episode.choices]
        if episode.key not in claims.episodes:
            claims.turn_away(Attention.NEAR if isinstance(episode.action, Action) else Attention.AWAY)
        claims.keep(episode)
        claims.attention[episode.key] = Attention.CLOSE
        for index in range(self.start, len(self.moments)):
            moment = self.moments[index]
            news = {*moment.dice, *(moment.declarations if index > self.start and moment.said else ())} - own
            if moment.odd_rolls or (news and any(event not in self.taken for event in news)):
                return Trial(episode.key, claims, index)
            claims.follow(moment, episode.key)
        return Trial(episode.key, claims, len(self.moments))

    def _recount(
        self,
        action: Action,
        declaration: Declaration,
        setting: Setting,
        pools: tuple[tuple[Die, ...], ...],
        *,
        is_final: bool,
    ) -> Action | Illegal:
        """Other dice than the usual were rolled. The last pool may just be unfinished."""
        game, dice = self.claims.referee.game, faces(pools)
        last = max(index for index, pool in enumerate(pools) if pool)
        counted: Action | Illegal = game.action(setting.table, declaration, setting.recent, dice)
        is_one_click = len(pools[last]) > 1 and pools[last][0].click == pools[last][-1].click
        is_whole = isinstance(counted, Action) and is_one_click and (counted.stretch is None or declaration.tentative)
        if len(pools[last]) >= action.pools[last].count or is_whole or is_final:
            return counted
        return game.action(setting.table, declaration, setting.recent, (*dice[:last], (), *dice[last + 1 :]))

    def _on_other_tables(self, declaration: Declaration, said: Said, usual: Episode) -> Trial | None:
        """The table at the roll may mislead.

        A unit may have moved off after the declaration, or in after the roll. And dice from elsewhere may be typed in
        only after their result was made.
        """
        is_absent = isinstance(usual.action, Illegal) and usual.action.is_absent
        since = [seen for seen in self.claims.spare if seen.when.at > said.when.at]
        declared = self.moments[max(0, said.when.at - self.moments[0].when.at)].table
        if since and usual.rolled and usual.rolled[0].is_typed and not self.rivals:
            episode = self.plan(declaration, said, self.settings_on(declared)[0])
            early = self.claims.judged(episode.but(maybe=tuple(dict.fromkeys((*episode.maybe, *since)))))
            if early.fit and early.fit.pieces_made:
                return self.follow(early.but(maybe=tuple(early.fit.right)))
        for table in (declared, *self._later_tables()) if is_absent else ():
            if isinstance(
                (other := self.attempt(declaration, said, self.settings_on(table)[0])).episode.action, Action
            ):
                return other
        return None

    def _later_tables(self) -> Iterator[Table]:
        for moment in self.moments[self.start :]:
            if moment.declarations:
                return
            yield from [moment.table] if moment.seen else []


def _is_shown(other: Episode, usual: Episode, *, needs_proof: bool) -> bool:
    """Whether the moves speak for another reading. One that is only legal will do to avoid an accusation."""
    if not isinstance(other.action, Action):
        return False
    if other.fit is None or other.fit.wrong:
        return isinstance(usual.action, Illegal) and not needs_proof
    if usual.fit and not usual.fit.is_started:  # Only what was paid can show anything.
        return all(effect.role != "cost" for effect in other.fit.left)
    if other.fit.is_started:
        return other.is_complete or (other.is_played_right and not usual.is_played_right)
    return _has_upkeep(other) or not needs_proof


def _has_upkeep(episode: Episode) -> bool:
    return bool(episode.fit and episode.fit.right and all(effect.role == "result" for effect in episode.fit.left))
