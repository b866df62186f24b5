"""One log judged. It starts from what the turn before left open, and neither is changed afterwards."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, islice, product

from bridge.events.log import LogPart
from bridge.model.actions import Action, Illegal, Reason
from bridge.model.remarks import Remark
from bridge.model.speech import CallOff, Intent, NearMiss
from bridge.model.table import SetTrack
from bridge.referee import ledger
from bridge.referee.between_logs import as_overlay, claim_for_unseen_dice, explained, touched_by_overlay
from bridge.referee.claims import Attention, Claims, is_harmed
from bridge.referee.dice import Click, clicks
from bridge.referee.episode import Episode, Setting
from bridge.referee.falling_due import Authors, is_closed, is_due, made_together
from bridge.referee.intents import unrolled
from bridge.referee.moments import Die, Moment, Said
from bridge.referee.readings import Readings
from bridge.referee.referee import Referee
from bridge.referee.rolls import explain, is_second_try
from bridge.referee.ruling import Ruling
from bridge.referee.timeline import Timeline
from bridge.referee.verdicts import rule_on

_CLICKS_AHEAD = 100
_MOST_OVERLAYS = 32


def judge(
    referee: Referee,
    previous: "Turn | None",
    parts: Sequence[LogPart],
    given: Sequence[str] = (),
    chosen: Mapping[int, str] | None = None,
) -> "Turn":
    """A roll is judged as if the results before it took their defaults; and again, if the players chose otherwise."""
    turn = Turn(referee, previous, parts, given, chosen)
    episodes = turn.claims.episodes.values()
    unsettled = [e.when for e in episodes if e.rolled and not e.is_complete]
    revised = {
        e.key: e.fit.outcome.name
        for e in episodes
        if e.fit
        and e.firm
        and any(e.when < when < e.firm[0].when for when in unsettled)
        and e.fit.outcome in e.outcomes[1:]
    }
    return Turn(referee, previous, parts, given, {**revised, **(chosen or {})}) if revised else turn


class Turn:
    """`given` lines count as typed at its end. `chosen` has alternatives that stand in for defaults, by key."""

    def __init__(
        self,
        referee: Referee,
        previous: "Turn | None",
        parts: Sequence[LogPart],
        given: Sequence[str] = (),
        chosen: Mapping[int, str] | None = None,
    ) -> None:
        self.referee, self.previous, self.parts = referee, previous, parts
        self.timeline: Timeline = Timeline(referee, previous.timeline if previous else None, parts, given)
        self.moments = list(self.timeline.moments)
        self.claims = Claims(referee, chosen or {})
        self.closed: list[Ruling] = []
        """The rulings on the episodes that closed in this turn."""
        self.remarks: list[Remark] = []
        """On its rolls, words and losses that belong to no action."""
        self.stray: list[Die] = []
        self.explained: frozenset[str] = frozenset()
        """The units and tracks that changed before it began, as a result called for."""
        self.is_cut_off = False
        """Its table differs from the last log's by more than results."""
        self.authors: Authors = previous.authors if previous else ()
        self._taken: set[Die | Said] = set()
        self._waiting: list[Said] = []
        self._cross_the_gap()
        self._walk()
        self._finish()

    @cached_property
    def open(self) -> list[Ruling]:
        return [self._ruling(episode) for episode in self.claims.episodes.values()]

    @cached_property
    def setting(self) -> Setting:
        """What a further action would be worked out from."""
        return Readings(self.claims, self.moments, len(self.moments), (), []).settings[0]

    def _ruling(self, episode: Episode) -> Ruling:
        return rule_on(self.referee.game, episode, self.moments, is_chosen=episode.key in self.claims.chosen)

    def _cross_the_gap(self) -> None:
        if self.previous is None:
            return
        gap, start = self.moments[0], self.previous.moments[-1].table
        self._take_over(self.previous, gap)
        claim_for_unseen_dice(self.claims, gap)
        self.explained = explained(self.claims, gap)
        self.is_cut_off = any(seen.when is gap.when for seen in self.claims.spare)
        for previous in self.previous._with_other_choices() if gap.seen and self._is_tangled() else ():
            if steps := as_overlay(gap, start, previous._pending, self.referee.game.vocabulary.marks):
                self.previous, self.explained, self.is_cut_off = previous, touched_by_overlay(gap, steps, start), False
                self._take_over(previous, steps)
                break
        self._close([e for e in self.claims.episodes.values() if is_closed(e, self.authors)])

    def _take_over(self, previous: "Turn", gap: Moment) -> None:
        claims = self.claims = Claims(self.referee, self.claims.chosen)
        claims.spare = [seen for seen in previous.claims.spare if seen.when.turn == gap.when.turn - 1]
        for key, episode in previous.claims.episodes.items():
            claims.keep(claims.judged(episode) if key in claims.chosen else episode)
            claims.attention[key] = Attention.UNSURE if episode.fit and episode.fit.is_settled else Attention.CLOSE
        claims.follow(gap)
        claims.collect_payments()

    def _is_tangled(self) -> bool:
        """Whether several actions were pending, and the mere difference does not plainly finish them."""
        assert self.previous
        pending = [self.claims.episodes[episode.key] for episode in self.previous._pending]
        places = [place for episode in pending for place in {*episode.action.places}]
        is_plain = all(e.is_complete and e.fit and e.fit.outcome is e.outcomes[0] for e in pending)
        return len(pending) > 1 and (self.is_cut_off or not is_plain or len(places) > len({*places}))

    @property
    def _pending(self) -> list[Episode]:
        """What an overlay of this log would finish."""
        keys = {ruling.key for ruling in self.open if ruling.is_pending}
        return [episode for episode in self.claims.episodes.values() if episode.key in keys and episode.fit]

    def _with_other_choices(self) -> Iterator["Turn"]:
        yield self
        choices = (
            [(e.key, outcome.name) for outcome in e.outcomes if outcome.standing == "meant"] for e in self._pending
        )
        for chosen in islice(product(*choices), 1, _MOST_OVERLAYS):
            yield Turn(self.referee, self.previous, self.parts, chosen=dict(chosen))

    def _walk(self) -> None:
        index = self._answer_questions()
        while index < len(self.moments):
            moment = self.moments[index]
            self._hear(index)
            if not self._taken.issuperset(moment.dice):
                index = self._roll(index)
                continue
            if moment.odd_rolls:
                self.remarks.append(ledger.odd_roll(moment.when))
                self.claims.turn_away(Attention.AWAY)
            self.claims.follow(moment, holds_choices=bool(self._waiting))
            index += 1

    def _answer_questions(self) -> int:
        """The moves that open this log may show which action an unclear roll of the last one was."""
        episode = self.claims.latest
        if episode and isinstance(episode.action, Illegal) and episode.rolled:
            readings = Readings(self.claims, self.moments, 1, self._taken, episode.clicks)
            for reading in episode.action.readings:
                trial = readings.attempt(reading, episode.said, episode.setting, episode)
                if trial.episode.is_played_right:
                    self.claims = trial.claims
                    return trial.end
        return 1

    def _hear(self, index: int) -> None:
        moment = self.moments[index]
        for said in moment.said:
            if isinstance(said.meaning, CallOff):
                self._waiting = [old for old in self._waiting if old.intent.number != said.meaning.number]
            elif isinstance(said.meaning, Intent) and said not in self._taken:
                self._declare(said, index)
        if moment.when.business and any(not isinstance(seen.change, SetTrack) for seen in moment.seen):
            self._give_up(self._waiting, index)  # The player has gone on to something else.

    def _declare(self, said: Said, index: int) -> None:
        self._taken.add(said)
        intent = said.intent
        if intent.has_verb:
            self.claims.turn_away(Attention.UNSURE)
        if not said.likeliest.needs_dice:
            self._enter(self._unrolled(said, index + 1), Attention.UNSURE)
            return
        numbers = [old.intent.number for old in self._waiting]
        at = 0 if intent.is_next else numbers.index(intent.number) if intent.number in numbers else len(numbers)
        self._waiting.insert(at, said)
        self._waiting = [old for old in self._waiting if old is said or not _replaces(said, old)]

    def _roll(self, index: int) -> int:
        dice = (die for moment in islice(self.moments, index, None) for die in moment.dice if die not in self._taken)
        readings = Readings(self.claims, self.moments, index, self._taken, list(islice(clicks(dice), _CLICKS_AHEAD)))
        if (found := explain(readings, self._waiting)) is None or readings.clicks[0][0] not in found[0].episode.rolled:
            self._lose(readings.clicks[0])
            self.claims.turn_away(Attention.CLOSE if is_second_try(readings) else Attention.AWAY)
            return index
        trial, used = found
        self.claims, episode = trial.claims, trial.episode
        self._taken.update(episode.rolled, used)
        is_live = (s.intent.has_verb or s.when == (episode.said or s).when for s in self._waiting)
        self._waiting = [said for said in compress(self._waiting, is_live) if said not in used]
        self.claims.unheard = [said for said in self.claims.unheard if self._waiting or not self.claims.offer(said)]
        if isinstance(episode.action, Action):
            harmed = (e for e in self.claims.episodes.values() if e is not episode and e.fit and e.fit.left)
            acted = [e for e in harmed if any(is_harmed(e, key) for key in episode.action.actors)]
            self._close([e.but(overdue="the unit has acted again without it") for e in acted])
        return trial.end

    def _lose(self, click: Click) -> None:
        self._taken.update(click)
        self.stray += click
        self.remarks.append(ledger.stray_roll(click))

    def _unrolled(self, said: Said, index: int) -> Episode | None:
        readings = Readings(self.claims, self.moments, index, self._taken, [])
        return unrolled(readings, said)

    def _enter(self, episode: Episode | None, attention: Attention = Attention.CLOSE) -> None:
        if episode is None:
            return
        self.claims.keep(episode)
        self.claims.attention[episode.key] = attention
        self.claims.unheard = [said for said in self.claims.unheard if said not in episode.choices]

    def _give_up(self, declarations: Sequence[Said], index: int) -> None:
        """Those that will not be rolled any more."""
        self._waiting = [said for said in self._waiting if said not in declarations]
        for said in declarations:
            self._enter(episode := self._unrolled(said, index))
            self._close([episode] if episode else [])

    def _close(self, episodes: Sequence[Episode]) -> None:
        for episode in episodes:
            del self.claims.episodes[episode.key], self.claims.attention[episode.key]
            if episode.rolled or episode.fit or episode.firm or episode.doubt:
                self.closed.append(self._ruling(episode.but(overdue=episode.overdue or "the game has moved on")))
            elif episode.said:
                self.remarks.append(ledger.never_rolled(episode.said, episode.action))

    def _finish(self) -> None:
        end, turn = len(self.moments), self.moments[0].when.turn
        latest = max((e.said.key for e in self.claims.episodes.values() if e.said and e.rolled), default=0)
        self._give_up([said for said in self._waiting if said.key < latest], end)
        if any(moment.dice or moment.seen or moment.declarations for moment in self.moments[1:]):
            self._close([e for e in self.claims.episodes.values() if e.when.turn < turn and not (e.rolled or e.fit)])
        for said in self._waiting:
            self._enter(self._unrolled(said, end))
        for episode in self._near_misses():
            self._enter(episode)
        claims = self.claims
        claims.unheard = [said for said in claims.unheard if not claims.offer(said)]
        claims.collect_payments()
        if len(self.moments) > 1:
            self.authors = (*self.authors[-4:], (turn, frozenset(filter(None, (m.when.player for m in self.moments)))))
        for episode in list(claims.episodes.values()):
            episode = claims.looked_over(episode)
            if not episode.overdue and not episode.is_complete and is_due(episode, self.authors):
                episode = episode.but(overdue="both players have played a further log")
            claims.keep(ledger.with_surplus(episode, claims.spare))
        made_together(claims)
        self.remarks += ledger.left_over(claims, self.moments, self.stray)

    def _near_misses(self) -> Iterator[Episode]:
        """A slip of the keys matters unless the player put it right, or the roll was understood anyway."""
        episodes = self.claims.episodes.values()
        keys = [key for e in episodes if e.declaration for key in (e.key, *(choice.key for choice in e.choices))]
        understood = max(keys, default=0)
        for said in (said for moment in self.moments for said in moment.said if said.key > understood):
            miss = said.meaning
            if isinstance(miss, NearMiss):
                reason = Reason(rule="declaration", text=f'"{said.text}" was not understood: {miss.hint}')
                setting = Readings(self.claims, self.moments, len(self.moments), (), []).settings[0]
                unclear = Illegal(title="Not understood", reason=reason, is_unclear=True)
                yield Episode(said.key, said.when, said.when, None, said, setting, unclear)


def _replaces(said: Said, old: Said) -> bool:
    """Loose words, which may be talk, never replace clear ones."""
    if said.intent.number == old.intent.number:
        return True
    return said.intent.has_verb and len(said.intent.readings) == 1 and said.likeliest.replaces(old.likeliest)
