import json
from fractions import Fraction
from typing import Any

from bridge.cli.arguments import Options
from bridge.games import load_game
from bridge.local.resolution import Setup, resolve
from bridge.local.settings import own_rules
from bridge.model.actions import Action
from bridge.referee.ruling import Ruling
from bridge.review.options import choices, ranked
from bridge.show.odds import show_odds, show_ranking
from bridge.show.ruling import as_json
from bridge.show.terminal import Terminal
from bridge.text.errors import UsageError
from parsers import read_log

_MOST_DICE = 200


def run(options: Options) -> int:
    has_numbers = options.strength is not None or options.black is not None
    if has_numbers == bool(options.file) or (options.strength is not None and options.black is not None):
        raise UsageError(
            "Give a save or log, or --strength N, or --black N with --red N and --hit-on N: one of the three."
        )
    return _from_numbers(options) if has_numbers else _from_file(options)


def _from_file(options: Options) -> int:
    resolution = resolve(read_log(options.file, max_megabytes=options.max_size), Setup.of(options), options.declare)
    game, timeline = resolution.referee.game, resolution.review.timeline
    pending = [ruling for ruling in resolution.pending if ruling.verdict != "agrees" or not ruling.played]
    ranking = [] if pending else ranked(resolution.referee, timeline.moments[-1].table, options.side)
    if options.json:
        actions = [*map(_with_choices, pending), *(as_json(option.ruling(game)) for option in ranking)]
        print(json.dumps(timeline.secrets.scrub_all({"actions": actions, "notes": resolution.notes, "overlay": None})))
    else:
        terminal = Terminal(timeline.secrets.scrub)
        for ruling in pending:
            show_odds(terminal, ruling)
        if not pending:
            show_ranking(terminal, game, ranking)
        terminal.lines(resolution.notes, "yellow", 0)
    return int(resolution.is_refused)


def _with_choices(ruling: Ruling) -> dict[str, Any]:
    game = ruling.game
    if not isinstance(ruling.action, Action):
        return as_json(ruling)
    others = (as_json(option.ruling(game)) for option in choices(game, ruling.action))
    shown = [{key: other[key] for key in ("declaration", "facts", "odds")} for other in others]
    return as_json(ruling) | {"outlook": dict(game.outlook(ruling.action)), "choices": shown}


def _from_numbers(options: Options) -> int:
    """A calculator for the game on a real table."""
    if options.black is None:
        key, facts = "abb", {"strength": options.strength}
    elif max(options.black, options.red) > _MOST_DICE:
        raise UsageError(f"No attack has more than {_MOST_DICE} dice of a colour; check --black and --red.")
    else:
        key, facts = "toi", {"black": options.black, "red": options.red, "hit_on": options.hit_on}
    game = load_game(key, options.rules or own_rules())
    odds = game.odds_from(facts)
    if options.json:
        chances = [{"value": value, "chance": str(chance)} for value, chance in odds.items()]
        action = {"status": "needs_dice", "facts": facts, "reasons": [], "alternatives": [], "odds": chances}
        print(json.dumps({"actions": [action], "notes": [], "overlay": None}))
    else:
        terminal = Terminal()
        terminal.line(
            f"{game.vocabulary.title}: " + ", ".join(f"{name.replace('_', ' ')} {n}" for name, n in facts.items()),
            "bold cyan",
        )
        terminal.chart(odds, game.odds_of)
        terminal.line(
            f"On average: {float(sum((value * chance for value, chance in odds.items()), Fraction())):.2f}", indent=2
        )
    return 0
