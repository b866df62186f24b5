import doctest

import parsers
from tests.parsers.build import FIXTURES

PAGE = FIXTURES.parent / "docs" / "library.md"


def test_the_examples_run(monkeypatch):
    monkeypatch.chdir(FIXTURES.parent)
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert result.failed == 0


def test_every_promised_name_exists_and_is_documented():
    text = PAGE.read_text(encoding="utf-8")
    for name in parsers.__all__:
        assert getattr(parsers, name).__name__ == name
        assert f"| `{name}" in text
