import pytest

from tests.parsers import build as b


def test_a_recorded_turn(cli):
    lines = cli("transcript", b.FIXTURES / "abb" / "engage.played.vlog").out.splitlines()
    assert lines[:3] == [
        "engage.played.vlog: 12 steps",
        "   1  Player Two: attack Tampere +4",
        "   2  Player Two rolls 3 (Grey Die)",
    ]
    assert "      Player Two moves Reds Cell from Tampere to Prisoners of War" in lines


def test_an_undone_step_is_shown_as_such(cli, tmp_path):
    path = b.write_log(tmp_path / "a.vlog", steps=["CHAT* boom", b.undo("CHAT* UNDO: * boom")])
    assert cli("transcript", path).out.splitlines()[1:] == ["   1  boom [undone]", "   2  Undo of step 1"]
    assert "- **1** ~~boom~~ (undone)" in cli("transcript", path, "--markdown").out


def test_a_save(cli, tmp_path):
    run = cli("transcript", b.write_log(tmp_path / "a.vsav"))
    assert (run.status, "has no steps" in run.out) == (0, True)


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script> &amp;",
        "![a](http://example.invalid) [/b]",
        "*a* _b_ `c` ~~d~~ \\.",
        "a\n# b\n\n    c",
        "Häme 騎士",
    ],
)
def test_markdown_keeps_what_players_type_as_text(cli, tmp_path, text):
    from lxml import html
    from markdown_it import MarkdownIt

    path = b.write_log(tmp_path / "a.vlog", steps=[["CHAT* first", f"CHAT&lt;1. Ann&gt; - {text}"]])
    page = html.fromstring(MarkdownIt().enable("strikethrough").render(cli("transcript", path, "--markdown").out))
    assert [element.tag for element in page.iterdescendants()] == ["h1", "ul", "li", "strong", "br"]
    assert page.text_content().split("first")[1].split() == f"1. Ann: {text}".split()


@b.needs_corpus
@pytest.mark.parametrize(
    "name", ["tour/tour.log", "hannibal/game/turn-1.vlog", "vasl/4players.vlog", "zxvt/v0-5x5_startup.vlog"]
)
def test_real_logs(cli, name):
    for command in ("transcript", "inspect"):
        run = cli(command, b.CORPUS / name)
        assert (run.status, "password-" in run.out) == (0, False)
        assert run.out.count("\n") > 2
