"""The README's examples run, and what the docs show or link to is there."""

import re
import shlex
from pathlib import Path

import pytest

from bridge.games import load_game
from tests.bridge.games import test_abb, test_toi
from tests.cases import FIXTURES, TOI
from tests.talk import heard

ROOT = FIXTURES.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))


@pytest.mark.parametrize("example", blocks("README.md", "console")[0].split("$ vassal-bridge ")[1:])
def test_readme_example(example, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    command, *shown = example.splitlines()
    run = cli(*(ROOT / word if word.startswith("fixtures/") else word for word in shlex.split(command)))
    assert run.status == 0
    assert re.fullmatch("".join(r"(?:.*\n)*" if line == "…" else re.escape(line) + "\n" for line in shown), run.out)


def test_the_profile_and_the_rule_file_in_the_docs_are_accepted(cli, tmp_path):
    for name, text in zip(("p.toml", "r.toml"), blocks("docs/profiles.md", "toml"), strict=True):
        (tmp_path / name).write_text(text, "utf-8")
    bound = cli("bind", TOI, "--profile", tmp_path / "p.toml", "--rules", tmp_path / "r.toml", "--json")
    assert "a piece for Panther" in bound.json["lacks"]


@pytest.mark.parametrize(
    ("heading", "key", "start", "table"),
    [
        ("All Bridges Burning", "abb", "attack Tampere by train", test_abb.table()),
        ("Tide of Iron", "toi", "fire C3 at E3", test_toi.table()),
    ],
)
def test_every_declaration_in_the_docs_is_understood(heading, key, start, table):
    section = (ROOT / "docs/declarations.md").read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    examples = [text for row in re.findall(r"(?m)^\| (`.*?`) \|", section) for text in re.findall(r"`(.*?)`", row)]
    whole = [
        text.replace("…", start).replace(" F", " E") if key == "toi" else text.replace("…", start) for text in examples
    ]
    whole = [f"{start} {text}" if text.startswith(("vs", "with", "free")) else text for text in whole]
    game = load_game(key)
    assert len(whole) > 15
    assert [text for text in whole if type(heard(game, text, None, table)).__name__ in ("NoneType", "NearMiss")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = Path(page.parent, target) if target else page
        assert path.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8")) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings], target
