"""The steps after a roll, in runs. Talk, other moves, other rolls, another player and the end of a log part them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bridge.model.actions import Action, Declaration
from bridge.model.game import AnyGame
from bridge.model.table import SetTrack
from bridge.referee.episode import Episode
from bridge.referee.moments import Seen
from bridge.referee.record import Record


@dataclass(slots=True)
class Run:
    leg: int
    firm: list[Seen] = field(default_factory=list)
    losses: list[Seen] = field(default_factory=list)
    """Those of `firm` that harm the defender."""
    maybe: list[Seen] = field(default_factory=list)
    is_own: bool = False
    """It holds the action's last die."""
    is_theirs: bool = False
    """It is another player's, or in a later log."""
    is_opening: bool = False
    """Nothing else was moved before it in its log; or it is an overlay's."""
    is_in_reach: bool = False
    """Since the roll, or the start of its log, no card, roll or word has shown that other business began."""
    follows_talk: bool = False
    rival_leg: int | None = None
    """The log of the last roll before it that was another action's."""

    def unsure(self, after: int = -1) -> "Run":
        """The same, with the changes after a moment counting only if the result calls for them."""
        firm, losses = ([seen for seen in group if seen.at <= after] for group in (self.firm, self.losses))
        maybe = sorted((*self.maybe, *(seen for seen in self.firm if seen.at > after)), key=lambda seen: seen.at)
        return replace(self, firm=firm, losses=losses, maybe=maybe)


def runs(game: AnyGame, record: Record, episode: Episode, action: Action) -> Iterator[Run]:
    own, last_roll = set(episode.rolled), episode.last_roll
    first = record.moments[episode.at]
    player = record.player_of(episode.key, episode.at)
    run = Run(first.leg)
    for at in range(episode.at, record.end_of_window(last_roll)):
        moment = record.moments[at]
        stakes = [(seen, game.stake(action, seen.change)) for seen in moment.seen if seen.owner in (None, episode)]
        is_foreign = any(die not in own for die in moment.dice) and at not in (episode.at, last_roll)
        is_foreign |= at > last_roll and any(
            s is not episode.said and isinstance(s.meaning, Declaration) for s in moment.said
        )
        is_other_business = moment.is_aside or any(stake == "aside" for _, stake in stakes)
        is_elsewhere = moment.is_aside or (bool(stakes) and all(stake in (None, "aside") for _, stake in stakes))
        is_theirs = moment.leg > first.leg or (
            bool(stakes) and player is not None and moment.player not in (None, player)
        )
        is_handed_over = is_theirs and not run.is_theirs
        if moment.is_gap or is_foreign or is_elsewhere or is_handed_over or moment.is_banter:
            is_only_talk = not (moment.is_gap or is_foreign or is_handed_over or stakes)
            if is_elsewhere or moment.is_banter:
                _doubt_track(run, -1)
            yield run
            run = Run(
                moment.leg,
                is_theirs=is_theirs,
                is_opening=moment.is_gap or (run.is_opening and is_only_talk),
                is_in_reach=moment.is_gap
                or ((run.is_own or run.is_in_reach) and not (is_other_business or is_foreign)),
                follows_talk=run.follows_talk or moment.is_banter,
                rival_leg=moment.leg if is_foreign else run.rival_leg,
            )
        is_first = not (run.firm or run.is_own or run.is_opening)
        run.is_own |= at == last_roll
        run.is_opening |= moment.is_remark
        run.firm += [seen for seen, stake in stakes if stake in ("loss", "firm")]
        run.losses += [seen for seen, stake in stakes if stake == "loss"]
        run.maybe += [seen for seen, stake in stakes if stake in ("maybe", "aside")]
        if is_first:
            _doubt_track(run, 0)
    yield run


def _doubt_track(run: Run, end: int) -> None:
    """One point on a track, right beside something else, may belong to that."""
    edge = run.firm[end] if run.firm else None
    if edge and isinstance(edge.change, SetTrack) and sum(seen.at == edge.at for seen in run.firm) == 1:
        run.maybe.append(run.firm.pop(end))
