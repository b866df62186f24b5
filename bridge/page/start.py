"""The live page's first minute and its last: the plugin, the demo, choosing a folder or a module, and Quit."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from bridge.local import plugin
from bridge.local.demo import demo_folder, lay_out
from bridge.local.settings import load_settings, save_settings
from bridge.page import server
from bridge.page.folders import listing, shortcuts
from bridge.page.inbox import Arrival, Inbox
from bridge.page.rendering import page
from bridge.text.errors import UsageError
from parsers import FileError, installed

_STYLES = ("page.css", "live.css")
_MODULES_NAMED = 6


def add_routes(live: Blueprint, inbox: Inbox, arrival: Callable[[], Arrival]) -> None:
    def attempt(deed: Callable[[], object], wanted_by: Arrival | None = None) -> ResponseReturnValue:
        try:
            deed()
        except (FileError, UsageError) as error:
            return chooser(inbox.folder, wanted_by, server.without_flags(error)), 400
        return redirect("./", 303)

    def watch_from_now_on(folder: Path) -> None:
        inbox.watch(folder)
        settings = load_settings()
        settings.folder = str(folder)
        save_settings(settings)

    def watch_the_demo() -> None:
        lay_out(demo_folder())
        inbox.watch(demo_folder())

    @live.post("/plugin")
    def set_plugin() -> ResponseReturnValue:
        return attempt(plugin.uninstall if request.form.get("step") == "uninstall" else plugin.install)

    @live.post("/demo")
    def show_demo() -> ResponseReturnValue:
        return attempt(watch_the_demo)

    @live.post("/quit")
    def stop() -> ResponseReturnValue:
        server.stop()
        return page("stopped.html", _STYLES, title="vassal-bridge")

    @live.route("/choose", methods=["GET", "POST"])
    def choose_path() -> ResponseReturnValue:
        wanted_by = arrival() if "log" in request.args else None
        if request.method != "POST":
            return chooser(inbox.folder, wanted_by)
        path = Path(request.form["path"]).absolute()
        return attempt(lambda: inbox.use_module(path, wanted_by) if wanted_by else watch_from_now_on(path), wanted_by)


def chooser(watched: Path | None, wanted_by: Arrival | None, problem: str | None = None) -> str:
    """Asks for the module that `wanted_by` lacks, or else for a folder."""
    shown = listing(Path(request.args.get("at", "").strip('" ') or watched or Path.home()))
    return page(
        "choose.html",
        _STYLES,
        is_served=True,
        title="vassal-bridge",
        listing=shown,
        shortcuts=shortcuts(),
        watched=watched,
        wanted_by=wanted_by,
        is_welcome=not (watched or "at" in request.args),
        has_vassal=installed.settings_folder().is_dir(),
        modules=[path for path in dict.fromkeys(installed.recent_modules()) if path.is_file()][:_MODULES_NAMED],
        plugin=plugin.status(),
        problem=problem or shown.problem,
    )
