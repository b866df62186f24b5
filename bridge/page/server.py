"""The local server. It listens on this computer alone, and answers only the page that it opened."""

import _thread
import logging
import secrets
import signal
import threading
import webbrowser
from collections.abc import Callable
from urllib.parse import urlsplit

import waitress.server
from flask import Blueprint, Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from bridge.text.errors import UsageError
from parsers import FileError

MAX_UPLOAD_MEGABYTES = 64
HOST = "127.0.0.1"
_STRANGER = "This is not the address of your page; use the one that vassal-bridge printed as it started."
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


def application(routes: Blueprint, token: str) -> Flask:
    """The token is in the path, since a cookie would also go to every other server on this computer."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_UPLOAD_MEGABYTES << 20
    app.register_blueprint(routes, url_prefix=f"/{token}")
    app.before_request(_refuse_strangers)
    for kind in (FileError, UsageError):
        app.register_error_handler(kind, lambda error: _text(without_flags(error), 400))
    app.register_error_handler(HTTPException, _explain)
    app.after_request(_guard)
    return app


def run(routes: Blueprint, purpose: str, on_start: Callable[[str], None] | None = None) -> None:
    """Opens the browser, and serves until Ctrl+C or `stop`. `on_start` is told the address."""
    token = secrets.token_urlsafe(24)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = waitress.server.create_server(
        application(routes, token), host=HOST, port=0, max_request_body_size=(MAX_UPLOAD_MEGABYTES << 20) + 1
    )
    assert isinstance(server, waitress.server.BaseWSGIServer)
    address = f"http://{HOST}:{server.getsockname()[1]}/{token}/"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if on_start:
            on_start(address)
        print(f"{purpose}: {address}\nLeave this window open while you use the page. Ctrl+C stops.", flush=True)
        open_browser(address)
        server.run()
    except KeyboardInterrupt:
        pass
    finally:
        server.close()
    print("Stopped.")


def stop() -> None:
    """Once the answer to this request has gone out."""
    threading.Timer(0.3, _thread.interrupt_main, [signal.SIGTERM]).start()


def open_browser(address: str) -> threading.Thread:
    """In a thread, since some browsers never return."""
    (opening := threading.Thread(target=webbrowser.open, args=(address,), daemon=True)).start()
    return opening


def without_flags(error: Exception) -> str:
    return error.plain if isinstance(error, FileError) else str(error)


def _refuse_strangers() -> None:
    """Another site can point its own name at this computer, or have a browser send a request here."""
    own = f"http://{request.host}"
    is_local = urlsplit(own).hostname in (HOST, "localhost")
    origin = request.headers.get("Origin", own if request.method in ("GET", "HEAD") else None)
    if not is_local or origin != own or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        abort(403)


def _explain(error: HTTPException) -> Response:
    messages = {
        403: _STRANGER,
        404: _STRANGER,
        413: f"That file is over {MAX_UPLOAD_MEGABYTES} MB, so it is hardly a log; put it in the watched folder.",
    }
    return _text(messages.get(error.code or 0, error.description or ""), error.code or 500)


def _text(message: str, status: int) -> Response:
    return Response(message.encode(errors="replace"), status, mimetype="text/plain")


def _guard(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
