"""A checked game as HTML: findings, the replay, and each player's dice."""

from markupsafe import Markup

from bridge.local.resolution import Setup
from bridge.mail.dice import Dice
from bridge.mail.findings import Finding
from bridge.mail.verification import Verification
from bridge.page.cards import Bar
from bridge.page.frames import Story
from bridge.page.rendering import fragment, page
from bridge.show.transcript import REFEREE
from bridge.show.verification import KINDS, headline

PARTS = ("page.css", "board.css", "game.css", "view.js", "board.js", "replay.js")


def report(game: Verification, setup: Setup) -> str:
    """One page that needs nothing else."""
    return page("report.html", (*PARTS, "report.js"), title=_title(game), game=game_section(game, setup))


def game_section(game: Verification, setup: Setup) -> Markup:
    story = Story(game, setup)
    sheets = story.scene.sheets()
    looks = list(story.scene.wardrobe.looks)
    players = (line.player for frame in story.frames for line in frame.lines if line.player != REFEREE)
    remarks = [(remark, story.frame_of(remark)) for remark in game.remarks]
    return fragment(
        "game.html",
        title=_title(game),
        players=sorted(set(filter(None, players))),
        headline=headline(game),
        knows_rules=game.knows_rules,
        findings=[pair for pair in remarks if isinstance(pair[0], Finding)],
        notes=[pair for pair in remarks if not isinstance(pair[0], Finding)],
        kinds=KINDS,
        scrub=game.secrets.scrub,
        frames=story.frames,
        actions=len(game.rulings),
        sheets=sheets,
        looks=looks,
        pictures=story.scene.gallery.sources(),
        dice=[(dice, *_dice_chart(dice)) for dice in game.dice],
        luck=game.luck,
        data={
            "sheets": [{"name": sheet.name, "box": sheet.box} for sheet in sheets],
            "looks": [(look.name, *look.size) for look in looks],
            "frames": [(frame.piles, frame.drags) for frame in story.frames],
        },
    )


def _title(game: Verification) -> str:
    return game.secrets.scrub(game.module.name if game.module and game.module.name else game.order[0].stem)


def _dice_chart(dice: Dice) -> tuple[list[Bar], float]:
    """The bars, and the height that even dice would give them all."""
    tallest = max(dice.counts)
    bars = [Bar(str(face), str(count), count / tallest) for face, count in enumerate(dice.counts, 1)]
    return bars, dice.rolled / dice.sides / tallest
