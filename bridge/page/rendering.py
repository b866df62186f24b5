"""Fills the templates. Styles and scripts go into the page itself, so that it needs no other file."""

import base64
import hashlib
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bridge.text.words import counted

_HERE = Path(__file__).parent


def fragment(template: str, **values: object) -> Markup:
    html = _environment().get_template(template).render(values)
    return Markup(html.encode(errors="replace").decode())  # A file's name may hold half a character.


def page(template: str, parts: tuple[str, ...], *, is_served: bool = False, **values: object) -> str:
    """`parts` name files in static/. The policy lets the browser run our script alone, and load nothing."""
    script, style = ("\n".join(_static(name) for name in parts if name.endswith(kind)) for kind in (".js", ".css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    reach = "'self'" if is_served else "'none'"
    policy = (
        f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; "
        f"base-uri 'none'; connect-src {reach}; form-action {reach}"
    )
    return str(fragment(template, script=Markup(script), style=Markup(style), policy=policy, **values))


@cache
def _static(name: str) -> str:
    return (_HERE / "static" / name).read_text("utf-8")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_HERE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["counted"] = counted
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
