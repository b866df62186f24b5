"""A checked game as HTML: findings, the replay, and each player's dice."""

import re
from contextlib import nullcontext
from pathlib import Path

from markupsafe import Markup, escape

from bridge.mail.dice import Dice
from bridge.page.cards import Bar
from bridge.page.frames import Replay
from bridge.page.rendering import fragment, page
from bridge.review.review import Review
from bridge.review.tally import luck
from bridge.show.summary import KINDS, headline
from bridge.show.transcript import REFEREE

PARTS = ("page.css", "board.css", "game.css", "view.js", "board.js", "replay.js")


def report(game: Review) -> str:
    """One page that needs nothing else."""
    return page("report.html", (*PARTS, "report.js"), title=_title(game), game=game_section(game))


def is_report_of(path: Path, game: Review) -> bool:
    """By what every release has put there: the title and our footer."""
    text = path.read_text("utf-8", "replace")
    return f"<title>{escape(_title(game))}</title>" in text and "<footer>Made with vassal-bridge." in text


def game_section(game: Review) -> Markup:
    with game.module.images.held_open() if game.module else nullcontext():
        return _section(game)


def _section(game: Review) -> Markup:
    replay = Replay(game)
    sheets = replay.scene.sheets()
    looks = list(replay.scene.wardrobe.looks)
    wanted = game.secrets.scrub(game.parts[0].file.module_name or "")
    return fragment(
        "game.html",
        title=_title(game),
        players=_players(replay),
        logs=replay.logs,
        lacks_module=None if game.module else f'The module "{wanted}"' if wanted else "The module",
        headline=headline(game),
        findings=[(remark, replay.frame_of(remark)) for remark in game.findings],
        unchecked=[(remark, replay.frame_of(remark)) for remark in game.unchecked if game.referee],
        notes=[(remark, replay.frame_of(remark)) for remark in game.notes],
        kinds=KINDS,
        scrub=game.secrets.scrub,
        frames=replay.frames,
        actions=len(game.rulings),
        sheets=sheets,
        looks=looks,
        pictures=replay.scene.gallery.sources(),
        untested=game.survey.untested,
        dice=[(dice, *_dice_chart(dice)) for dice in game.survey.dice],
        luck=luck(game),
        data={
            "sheets": [{"name": sheet.name, "box": sheet.box} for sheet in sheets],
            "looks": [(look.name, *look.size) for look in looks],
            "frames": [(frame.piles, frame.drags) for frame in replay.frames],
        },
    )


def _players(replay: Replay) -> list[str]:
    """Each once, though a module's reports may put a side or a bracket to a name."""
    names = {line.player.strip() for frame in replay.frames for line in frame.lines if line.player} - {REFEREE, ""}
    bare = {re.sub(r"^[(\[].*?[)\]] *(?=.)|(?<=.) *[(\[].*[)\]]$", "", name).strip("<> ") for name in names}
    return sorted({name.casefold(): name for name in sorted(bare, reverse=True)}.values())


def _title(game: Review) -> str:
    return game.secrets.scrub(game.module.name if game.module and game.module.name else game.survey.order[0].stem)


def _dice_chart(dice: Dice) -> tuple[list[Bar], float]:
    """The bars, and the height that even dice would give them all."""
    tallest = max(dice.counts)
    bars = [Bar(str(face), str(count), count / tallest) for face, count in enumerate(dice.counts, 1)]
    return bars, dice.rolled / dice.sides / tallest
