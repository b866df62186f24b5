"""One mechanism for `resolve`, `verify`, `annotate`, `report` and `watch`: logs in, rulings out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from bridge.binding.binding import Binding
from bridge.binding.detect import detect
from bridge.binding.profile import Profile, find_profile, read_profile
from bridge.games import load_game
from bridge.local.settings import own_rules
from bridge.model.actions import Choice
from bridge.model.game import AnyGame
from bridge.referee.episode import Episode
from bridge.referee.hearing import Hearing
from bridge.referee.moments import Moment
from bridge.referee.ruling import Ruling as Ruling
from bridge.referee.timeline import Timeline
from bridge.referee.unsent import made_with_unseen_dice, retrace, tangled_gaps
from bridge.referee.verdicts import rule_on
from bridge.text.errors import UsageError
from parsers import Log, Module


@dataclass(slots=True)
class Review:
    rulings: list[Ruling]
    timeline: Timeline
    notes: list[str] = field(default_factory=list)
    made_between: dict[Path, set[str]] = field(default_factory=dict)
    """For a log: the pieces and properties that changed just before it, as a pending result called for."""
    chosen: Mapping[int, str] = field(default_factory=dict)
    """By the key of a ruling: the alternative that stands in for its default."""
    stray_rolls: list[tuple[Path, int, bool]] = field(default_factory=list)
    """The log and step of each roll that belongs to no action, and whether it was typed."""


@dataclass(frozen=True, slots=True)
class Referee:
    game: AnyGame
    binding: Binding

    def rule(
        self, parts: Iterable[tuple[Log, int, int]], given: Sequence[str] = (), chosen: Mapping[int, str] | None = None
    ) -> Review:
        """Rule on `log.record[first:last]` of each part, as one game. `given` lines count as typed at the end."""
        timeline = Timeline(self.binding, self.game)
        for log, first, last in parts:
            timeline.add(log, first, last)
        for line in given:
            if not timeline.give(line) and not timeline.moments[-1].said:
                raise UsageError(
                    f'"{line}" is no declaration of {self.game.vocabulary.title}; try one like "{self.game.example}".'
                )
        moments = timeline.moments
        hearing, episodes = self._hear(moments, chosen or {})
        if gaps := list(tangled_gaps(moments, episodes)):
            for at in gaps:
                retrace(moments, at, lambda part, choices: self._hear(part, choices)[1])
            hearing, episodes = self._hear(moments, chosen or {})
        unseen = made_with_unseen_dice(self.game, moments, episodes)
        review = Review(
            [rule_on(self.game, moments, episode) for episode in episodes],
            timeline,
            timeline.notes,
            chosen=chosen or {},
        )
        for seen in (*unseen, *(seen for episode in episodes if episode.fit for seen in episode.fit.right)):
            if moments[seen.at].is_gap:
                review.made_between.setdefault(moments[seen.at].path, set()).update(seen.handles)
        unheard = (
            said for moment in moments for said in moment.said if isinstance(said.meaning, Choice) and not said.owner
        )
        for said in unheard if episodes else ():
            where = f"{moments[said.at].path.name}, step {moments[said.at].step}"
            review.notes.append(
                f'{where}: "{said.meaning}" is no choice that this player has in any action, so it does not count.'
            )
        review.stray_rolls = [(moments[c[0].at].path, moments[c[0].at].step, c[0].is_typed) for c in hearing.stray]
        return review

    def _hear(self, moments: Sequence[Moment], chosen: Mapping[int, str]) -> tuple[Hearing, list[Episode]]:
        for moment in moments:
            moment.release()
        hearing = Hearing(self.game, self.binding, moments, chosen)
        return hearing, hearing.hear()


def for_module(module: Module, profile: Path | None = None, rules: Path | None = None) -> Referee | None:
    """None for a module of another game. The profile and the user's rule file are found if they are not named."""
    profile = profile or find_profile(module)
    rules = rules or own_rules()
    stamps = tuple(path.stat().st_mtime_ns if path and path.exists() else None for path in (profile, rules))
    return _referee(module, profile, rules, stamps)


def require_referee(module: Module, profile: Path | None = None, rules: Path | None = None) -> Referee:
    if referee := for_module(module, profile, rules):
        return referee
    raise UsageError(
        f'"{module.name}" does not look like All Bridges Burning or Tide of Iron; '
        "inspect, transcript, verify and report work for any module, "
        'and game = "…" in a profile says that it is one of the two.'
    )


@lru_cache(maxsize=4)
def _referee(module: Module, profile_path: Path | None, rules: Path | None, stamps: object) -> Referee | None:
    profile = read_profile(profile_path) if profile_path else Profile()
    if (key := detect(module, profile)) is None:
        return None
    game = load_game(key, rules)
    return Referee(game, Binding(module, game.vocabulary, profile))
