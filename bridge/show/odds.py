"""Odds and advice in the terminal."""

from collections.abc import Sequence

from bridge.model.actions import Action
from bridge.model.game import AnyGame
from bridge.referee.ruling import Ruling
from bridge.review.options import Option, choices, ranked
from bridge.review.resolution import Resolution
from bridge.show.ruling import headline, notes, reason_line
from bridge.show.terminal import Terminal

_FOR_A_SAVE = 8


def show_odds(terminal: Terminal, ruling: Ruling) -> None:
    if not isinstance(ruling.action, Action):
        terminal.ruling(ruling)
        return
    terminal.line(headline(ruling), "bold cyan")
    terminal.lines(map(reason_line, ruling.reasons))
    terminal.odds(ruling)
    if len(options := choices(ruling.game, ruling.action)) > 1:
        terminal.line("The choices:", "bold")
        show_options(terminal, ruling.game, options)
    terminal.lines(notes(ruling), "dim")
    terminal.line()


def show_options(terminal: Terminal, game: AnyGame, options: Sequence[Option]) -> None:
    rows = [
        (str(o.declaration), o.action.numbers, *next(iter(game.outlook(o.action))), float(o.expected_hits))
        for o in options
    ]
    widths = [max((len(str(row[column])) for row in rows), default=0) for column in (0, 1)]
    for said, dice, label, chance, mean in rows:
        terminal.line(f"{said:<{widths[0]}}  {dice:<{widths[1]}}  {mean:.2f} hits  {label.lower()}: {chance}", indent=2)


def show_ranking(terminal: Terminal, game: AnyGame, options: Sequence[Option], most: int | None = None) -> None:
    if not options:
        terminal.line("No action is possible here.")
    for side in dict.fromkeys(option.action.side for option in options):
        terminal.line(f"{side}, best first:", "bold")
        show_options(terminal, game, [option for option in options if option.action.side == side][:most])
    terminal.lines(dict.fromkeys(note for option in options for note in option.action.assumptions), "dim")


def show_save(resolution: Resolution) -> None:
    terminal = Terminal(resolution.review.secrets.scrub)
    terminal.lines(resolution.notes, "yellow", 0)
    terminal.line(f"{resolution.log.path.name} is a save, which holds no chat and no rolls. Its odds:")
    show_ranking(terminal, resolution.referee.game, ranked(resolution.referee, resolution.table), _FOR_A_SAVE)
    terminal.line("To have a roll resolved, choose File > Begin Logfile, declare and roll, and then End Logfile.")
