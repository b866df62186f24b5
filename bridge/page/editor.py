"""The profile editor: what `bind --edit` shows in the browser."""

import threading
from pathlib import Path

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from bridge.binding.binding import Binding
from bridge.binding.summary import summarize
from bridge.page import server
from bridge.page.looks import Wardrobe
from bridge.page.maps import chip_size, draw_panel
from bridge.page.pictures import Gallery
from bridge.page.profile_edits import Edits, rebound, save
from bridge.page.questions import questions
from bridge.page.rendering import page
from bridge.page.terrain import CLEAR, boards, cells, is_level
from bridge.text.errors import UsageError
from parsers.boards import PlacedBoard

_PARTS = ("page.css", "board.css", "editor.css", "view.js", "asking.js", "painter.js", "editor.js")


def edit(binding: Binding, path: Path) -> int:
    rebound(binding, path)  # A mistake in the file is better told in the terminal, before a browser opens.
    server.run(routes(binding, path), f"Finish {path.name} at")
    return 0


def routes(binding: Binding, path: Path) -> Blueprint:
    editor = Blueprint("editor", __name__)
    lock = threading.Lock()

    @editor.get("/")
    def front() -> ResponseReturnValue:
        with lock:
            return _page(rebound(binding, path), path)

    @editor.post("/save")
    def save_edits() -> ResponseReturnValue:
        try:
            edits = Edits.model_validate_json(request.get_data())
        except ValidationError:
            raise UsageError("The changes could not be read; load the page again.") from None
        with lock:
            save(binding, path, edits)
        return ""

    return editor


def _page(binding: Binding, path: Path) -> str:
    summary = summarize(binding)
    gallery = Gallery(binding.module)
    wardrobe = Wardrobe(gallery, chip_size(binding.module))
    asked = questions(binding, summary, wardrobe)
    every = boards(binding.module)
    by_name = {board.name: index for index, board in reversed(list(enumerate(every))) if board.name in summary.boards}
    painted = {index: list(cells(binding, every[index])) for index in sorted(by_name.values())}
    zoned = {q.where.board for group in asked.get("places", ()) for q in group.questions if q.where}
    panels = {
        index: draw_panel(PlacedBoard(every[index], (0, 0), False), gallery) for index in sorted({*painted, *zoned})
    }
    terrain = summary.choices["terrain"]
    return page(
        "editor.html",
        _PARTS,
        is_served=True,
        title=binding.module.name,
        game=binding.vocabulary.title,
        path=path,
        summary=summary,
        questions=asked,
        boards=every,
        painted=painted,
        panels=panels,
        terrains=[CLEAR, *(kind for kind in terrain if kind != CLEAR and not is_level(kind))],
        levels=list(filter(is_level, terrain)),
        looks=list(wardrobe.looks),
        pictures=gallery.sources(),
    )
