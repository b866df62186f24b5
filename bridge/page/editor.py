"""The profile editor: what `bind --edit` shows in the browser."""

import io
import math
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from flask import Blueprint, redirect, request, send_file
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from bridge.binding.binding import Binding
from bridge.binding.places.outlines import drawable, outlines
from bridge.binding.profile import NO_GAME
from bridge.binding.summary import summarize
from bridge.games import folders, shipped_vocabulary
from bridge.local.overlays import file_words
from bridge.local.profiles import Binder
from bridge.page import rule_values, server
from bridge.page.looks import Wardrobe
from bridge.page.maps import chip_size, draw_panel
from bridge.page.module_notes import module_notes
from bridge.page.pictures import Gallery
from bridge.page.profile_edits import Edits, choose_game, save
from bridge.page.questions import questions
from bridge.page.rendering import page
from bridge.page.terrain import CLEAR, cells, is_level
from bridge.text.errors import UsageError
from parsers.boards import PlacedBoard

_PARTS = (
    "page.css",
    "board.css",
    "editor.css",
    "view.js",
    "asking.js",
    "sheets.js",
    "painter.js",
    "outliner.js",
    "editor.js",
)


def edit(binder: Binder) -> int:
    binder.referee()  # A mistake in the file is better told in the terminal, before a browser opens.
    server.run(routes(binder), f"Finish {binder.path.name} at")
    return 0


def routes(binder: Binder) -> Blueprint:
    editor, lock = Blueprint("editor", __name__), threading.Lock()
    add_routes(editor, "", lambda: binder, lock)

    def playing() -> rule_values.Playing:
        referee = binder.referee()
        unknown = list(summarize(referee.binding).unmatched_pieces) if referee else []
        return rule_values.Playing(binder.rules, referee.game.key if referee else None, [], unknown)

    rule_values.add_routes(editor, playing, lock)
    return editor


def add_routes(
    site: Blueprint,
    front: str,
    current: Callable[[], Binder],
    lock: AbstractContextManager[Any],
    on_change: Callable[[], None] = lambda: None,
) -> None:
    """The editor is at `front`."""

    @site.get(f"/{front}")
    def editor() -> ResponseReturnValue:
        with lock:
            return _page(current(), has_way_back=bool(front))

    @site.post("/save")
    def save_edits() -> ResponseReturnValue:
        try:
            edits = Edits.model_validate_json(request.get_data())
        except ValidationError:
            raise UsageError("The changes could not be read; load the page again.") from None
        with lock:
            save(current(), edits)
            on_change()
        return ""

    @site.post("/which-game")
    def set_game() -> ResponseReturnValue:
        with lock:
            choose_game(current(), request.form["game"])
            on_change()
        return redirect(f"./{front}", 303)

    @site.get("/module-notes")
    def notes() -> ResponseReturnValue:
        with lock:
            module, referee = current().module, current().referee()
            content = module_notes(module, referee.binding if referee else None)
        name = f"{file_words(module.name)[:60]} for vassal-bridge.zip"
        return send_file(io.BytesIO(content), "application/zip", as_attachment=True, download_name=name)


def _page(binder: Binder, *, has_way_back: bool) -> str:
    try:
        referee, problem = binder.referee(), binder.why_unused
    except UsageError as error:
        referee, problem = None, str(error)
    values: dict[str, Any] = {
        "title": binder.module.name,
        "path": binder.path,
        "games": [shipped_vocabulary(key).title for key in folders()],
        "game": referee.game.vocabulary.title if referee else NO_GAME,
        "warning": problem,
        "has_way_back": has_way_back,
    }
    if referee is None:
        return page("no_game.html", ("page.css", "editor.css"), is_served=True, **values)
    return page("editor.html", _PARTS, is_served=True, **values, **_asked(referee.binding))


def _asked(binding: Binding) -> dict[str, Any]:
    summary = summarize(binding)
    gallery = Gallery(binding.module)
    wardrobe = Wardrobe(gallery, chip_size(binding.module))
    asked = questions(binding, summary, wardrobe)
    every = binding.module.boards
    by_name = {board.name: index for index, board in reversed(list(enumerate(every))) if board.name in summary.boards}
    painted = {index: list(cells(binding, every[index])) for index in sorted(by_name.values())}
    zoned = {q.where.board for group in asked.get("places", ()) for q in group.questions if q.where}
    subjects = drawable(binding.vocabulary)
    largest = sorted(enumerate(every), key=lambda pair: -math.prod(pair[1].size)) if subjects else []
    outlined = {index: outlines(board, binding.profile, binding.vocabulary) for index, board in largest}
    shown = sorted({*painted, *zoned, *outlined})
    panels = {index: draw_panel(PlacedBoard(every[index], (0, 0), False), gallery) for index in shown}
    terrain = summary.choices["terrain"]
    return {
        "summary": summary,
        "questions": asked,
        "boards": every,
        "painted": painted,
        "subjects": subjects,
        "outlined": outlined,
        "panels": panels,
        "terrains": [CLEAR, *(kind for kind in terrain if kind != CLEAR and not is_level(kind))],
        "levels": list(filter(is_level, terrain)),
        "looks": list(wardrobe.looks),
        "pictures": gallery.sources(),
    }
