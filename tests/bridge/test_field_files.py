"""Small modules and logs, each made to show a fault that was met in other people's files."""

import json
import re
import shutil

import pytest

from tests.cases import FIXTURES

FOLDER = FIXTURES / "field-files"
CASES = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", CASES)
def test_a_field_file(name, cli, tmp_path, monkeypatch):
    case = CASES[name]
    monkeypatch.chdir(shutil.copytree(FOLDER / name, tmp_path / name))
    run = cli(*case["command"])
    assert run.status in ((0, 1) if case["exit"] is None else (case["exit"],)), run.out + run.err
    assert [text for text in case.get("shows", ()) if not re.search(text, run.out + run.err)] == []
    assert [text for text in case.get("hides", ()) if re.search(text, run.out + run.err)] == []
