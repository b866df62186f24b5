import json
from fractions import Fraction
from typing import Any

from bridge.cli.arguments import Options
from bridge.games import folders, game_class, load_game
from bridge.local.reviews import Setup, review_around
from bridge.local.settings import own_rules
from bridge.model.actions import Action
from bridge.referee.ruling import Ruling
from bridge.review.options import choices, ranked
from bridge.review.resolution import resolve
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
    log = read_log(options.file, max_megabytes=options.max_size)
    resolution = resolve(log, review_around(log, Setup.of(options)), options.declare)
    game, secrets = resolution.referee.game, resolution.review.secrets
    pending = [ruling for ruling in resolution.pending if ruling.verdict != "agrees" or not ruling.played]
    ranking = [] if pending else ranked(resolution.referee, resolution.table, options.side)
    if options.json:
        actions = [*map(_with_choices, pending), *(as_json(option.ruling(game)) for option in ranking)]
        print(json.dumps(secrets.scrub_all({"actions": actions, "notes": resolution.notes, "overlay": None})))
    else:
        terminal = Terminal(secrets.scrub)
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
    if max(options.black or 0, options.red) > _MOST_DICE:
        raise UsageError(f"No attack has more than {_MOST_DICE} dice of a colour; check --black and --red.")
    asked = ((key, {name: getattr(options, name, None) for name in game_class(key).calculator}) for key in folders())
    key, facts = next((key, facts) for key, facts in asked if facts and None not in facts.values())
    game = load_game(key, options.rules or own_rules())
    odds = game.odds_from({name: number or 0 for name, number in facts.items()})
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
