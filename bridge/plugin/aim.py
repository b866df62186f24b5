"""What the player points at: its legal actions, their odds, and Declare."""

from collections.abc import Sequence

from bridge.model.actions import Action, Declaration, Illegal, Pick
from bridge.model.game import AnyGame
from bridge.model.table import Table
from bridge.plugin.rows import Rows, Seat
from bridge.referee.episode import Setting
from bridge.referee.ruling import PROFILE_TIP
from bridge.review.live import LiveReview
from bridge.review.options import Option
from bridge.show.ruling import notes
from bridge.text.words import listing
from parsers.chat import inert

_REMEMBERED = 8
_MOST_OPTIONS = 8


class Aim:
    def __init__(self) -> None:
        self._clicks: list[tuple[str, set[str]]] = []
        """Each place, with the keys of the units that were selected."""
        self._offered: dict[str, Declaration] = {}
        self._chosen: Declaration | None = None

    def click(self, review: LiveReview, map_id: str, x: str, y: str, *selected: str) -> None:
        if (tables := review.reader.tables) and review.module:
            place = tables.geography.place(review.module.map_names.get(map_id), (int(x), int(y)))
            aliases = review.turns[-1].timeline.aliases
            keys = (key for key, parts in tables.parts.items() if any(piece.id in selected for piece, _ in parts))
            self._clicks = [*self._clicks[-_REMEMBERED:], (place, {aliases.get(key, key) for key in keys})]
            self._chosen = None

    def choose(self, line: str) -> None:
        self._chosen = self._offered.get(line)

    def draw(self, rows: Rows, review: LiveReview, seat: Seat) -> bool:
        """False where nothing is pointed at."""
        assert review.referee
        game, setting = review.referee.game, review.turns[-1].setting
        picks = [_pick(setting.table, *click) for click in self._clicks]
        tried = _tried(game, setting, [*game.pointed_at(setting.table, seat.side, picks)] if picks else [])
        legal = sorted(_options(game, tried), key=lambda option: -option.expected_hits)
        chosen = _options(game, _tried(game, setting, [self._chosen] if self._chosen else []))
        self._offered = {}
        if focus := next(iter(chosen or legal), None):
            self._focus(rows, review, focus, [option for option in legal if option.declaration != focus.declaration])
        refusals = {said: action for said, action in tried.items() if isinstance(action, Illegal)}
        for illegal in {action.reason.text: action for action in reversed(refusals.values())}.values():
            rows.text(f"{illegal.title}: not allowed", "heading" if focus else "title")
            rows.text(illegal.reason.text.rstrip(".") + ".", "aside" if focus else "bad")
        if picks and not tried and picks[-1].units:
            rows.text(f"No action is possible with {listing(unit.name for unit in picks[-1].units)}.", "doubt")
        if unknown := [name for pick in picks[-1:] for name in setting.table.unknown.get(pick.place, ())]:
            rows.text(f"Not recognised, and left out: {listing(unknown)}. {PROFILE_TIP}", "doubt")
        return bool(tried)

    def _focus(self, rows: Rows, review: LiveReview, focus: Option, others: Sequence[Option]) -> None:
        assert review.referee and review.reader.tables
        game = review.referee.game
        ruling = focus.ruling(game)
        rows.text(ruling.title, "title")
        rows.text(focus.action.numbers, "strong")
        rows.modifiers(ruling)
        rows.odds(ruling)
        variations = _options(game, _tried(game, review.turns[-1].setting, [*game.variations(focus.action)]))
        self._list(rows, "Or declare", game, focus, [o for o in variations if not _is_same(o, focus)])
        self._list(rows, "Other actions", game, focus, [o for o in others if str(o.declaration) not in self._offered])
        rows.texts(notes(ruling), "aside")
        line = review.secrets.scrub(str(focus.declaration))
        rows.button("declare", f"Declare: {line}", [("say", inert(line))])
        for centre in filter(None, map(review.reader.tables.geography.centre, focus.action.places)):
            rows.lines.append(("mark", centre[0], *centre[1]))

    def _list(self, rows: Rows, heading: str, game: AnyGame, focus: Option, options: Sequence[Option]) -> None:
        options = [option for option in options if not _is_same(option, focus)][:_MOST_OPTIONS]
        rows.texts([heading] * bool(options), "heading")
        for option in options:
            line, gain = str(option.declaration), float(option.expected_hits - focus.expected_hits)
            self._offered[line] = option.declaration
            chance = next(iter(game.outlook(option.action)), ("", ""))[1]
            figures = f"{option.action.numbers} · {chance}" + f" · {gain:+.2f} hits" * bool(gain)
            rows.option(line, figures, [("tell", "choose", line)], is_picked=False)


def _pick(table: Table, place: str, keys: set[str]) -> Pick:
    """A click that selects none of the units there, as on the opponent's, means all of them."""
    units = [unit for unit in table.at(place) if unit.individual and place in table.hexes]
    return Pick(place=place, units=tuple([unit for unit in units if unit.key in keys] or units))


def _tried(game: AnyGame, setting: Setting, declarations: Sequence[Declaration]) -> dict[Declaration, Action | Illegal]:
    return {said: game.action(setting.table, said, setting.recent) for said in declarations}


def _options(game: AnyGame, tried: dict[Declaration, Action | Illegal]) -> list[Option]:
    return [Option(said, a, game.expected_hits(a)) for said, a in tried.items() if isinstance(a, Action)]


def _is_same(one: Option, other: Option) -> bool:
    """As are fire, and Fire and Movement, by a unit that has just moved."""
    return (one.action.title, one.action.reasons) == (other.action.title, other.action.reasons)
