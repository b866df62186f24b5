"""The live page: what `watch --page`, and `vassal-bridge` alone, show in the browser."""

import io
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from flask import Blueprint, request, send_file
from flask.typing import ResponseReturnValue

from bridge.local import plugin
from bridge.local.arrivals import ArrivalHandler
from bridge.local.modules import open_module
from bridge.local.overlays import default_path, file_words
from bridge.local.profiles import Binder
from bridge.local.settings import load_settings
from bridge.model.actions import Action
from bridge.page import editor, report, rule_values, server, start
from bridge.page.inbox import Arrival, Inbox
from bridge.page.rendering import fragment, page
from bridge.page.results import check, choose, result
from bridge.show.overlay import overlay
from bridge.text.errors import UsageError


def serve(
    arrivals: ArrivalHandler, folder: Path | None, *, poll: bool = False, on_start: Callable[[str], None] | None = None
) -> int:
    """With no folder, the page asks for one."""
    inbox = Inbox(arrivals, poll=poll)
    try:
        if folder:
            inbox.watch(folder.absolute())
        server.run(routes(inbox), "Your games are at", on_start)
    finally:
        inbox.close()
    return 0


def routes(inbox: Inbox) -> Blueprint:
    live = Blueprint("live", __name__)

    def arrival() -> Arrival:
        if found := inbox.find(request.args.get("log", type=int)):
            return found
        raise UsageError("That log has been replaced or has left the list; load the page again.")

    def binder() -> Binder:
        for one in (inbox.shown, *inbox.arrivals):
            if one and one.module:
                return Binder.of(one.module, inbox.handler.setup.profile, inbox.handler.setup.rules)
        for path in filter(Path.is_file, map(Path, load_settings().modules)):
            return Binder.of(open_module(path), inbox.handler.setup.profile, inbox.handler.setup.rules)
        raise UsageError("No module is known yet. Go back, and open a save or a log of your game first.")

    def playing() -> rule_values.Playing:
        latest = next((one.resolution for one in (inbox.shown, *inbox.arrivals) if one and one.resolution), None)
        rulings = latest.review.rulings[::-1] if latest else []
        used = [reason.rule for ruling in rulings for reason in ruling.all_reasons]
        tables = [latest.table, *(r.action.table for r in rulings if isinstance(r.action, Action))] if latest else []
        unknown = dict.fromkeys(name for table in tables for names in table.unknown.values() for name in names)
        meanings = [latest.referee.binding.say("pieces", name) for name in unknown] if latest else []
        units = [name.text for name in meanings if not (name.get("mark") or name.get("figure"))]
        return rule_values.Playing(inbox.handler.setup.rules, latest.referee.game.key if latest else None, used, units)

    editor.add_routes(live, "module", binder, inbox.lock, inbox.resolve_again)
    start.add_routes(live, inbox, arrival)
    rule_values.add_routes(live, playing, inbox.lock, inbox.resolve_again)

    @live.get("/")
    def front() -> ResponseReturnValue:
        if inbox.folder is None:
            return start.chooser(None, None)
        parts = (*report.PARTS, "live.css", "asking.js", "live.js")
        values = {"title": "vassal-bridge", "folder": inbox.folder, "limit": server.MAX_UPLOAD_MEGABYTES}
        return page("live.html", parts, is_served=True, plugin=plugin.status(), **values)

    @live.get("/version")
    def version() -> ResponseReturnValue:
        return f"{inbox.version} {inbox.clicks}"

    @live.get("/result")
    def show_result() -> ResponseReturnValue:
        with inbox.lock:
            shown, short = inbox.find(request.args.get("log", type=int)) or inbox.shown, inbox.handler.short
            told = result(shown.resolution, shown.picks, short=short) if shown and shown.resolution else None
            checked = check(shown.review(), shown.log) if shown and not shown.problem else None
            return fragment("result.html", inbox=inbox, shown=shown, result=told, check=checked)

    @live.post("/show")
    def show() -> ResponseReturnValue:
        with inbox.lock:
            inbox.show(arrival())
        return ""

    @live.get("/game")
    def show_game() -> ResponseReturnValue:
        with inbox.lock:
            return _game(arrival(), inbox.version)

    @live.post("/choice")
    def pick() -> ResponseReturnValue:
        with inbox.lock:
            arrival().picks[request.args.get("action", -1, type=int)] = request.args.get("name", "")
            inbox.clicks += 1
        return ""

    @live.get("/overlay")
    def download() -> ResponseReturnValue:
        with inbox.lock:
            return _overlay(arrival())

    @live.post("/upload")
    def upload() -> ResponseReturnValue:
        inbox.upload(request.args.get("name", ""), request.get_data())
        return ""

    @live.post("/keep")
    def keep() -> ResponseReturnValue:
        inbox.keep(arrival())
        return ""

    return live


@lru_cache(maxsize=1)
def _game(arrival: Arrival, version: int) -> str:
    return report.game_section(arrival.review())


def _overlay(arrival: Arrival) -> ResponseReturnValue:
    resolution, offers = choose(arrival.resolution, arrival.picks) if arrival.resolution else (None, {})
    if resolution is None or (made := overlay(resolution, short=arrival.handler.short)) is None:
        raise UsageError(f"{arrival.log.path.name} has nothing left to play, so it has no overlay.")
    arrival.handler.remember(made.content)
    picked = file_words(", ".join(offer.names[offer.picked] for offer in offers.values() if offer.picked))
    stem = default_path(arrival.log, arrival.handler.out).stem + (f" ({picked[:80]})" if picked else "")
    return send_file(
        io.BytesIO(made.content), "application/octet-stream", as_attachment=True, download_name=f"{stem}.vlog"
    )
