import tomllib

import pytest

from bridge.text.toml_edits import with_value

WAYS = {
    "header": '# top\n[terrain.North]  # head\nwoods = ["A1"]  # farm\nrough = ["B1"]\n',
    "list": '[terrain.North]\nwoods = [\n  # top\n  "A1",  # farm\n]  # head\nrough = ["B1"]\n',
    "dotted": '# top\nterrain.North.woods = ["A1"]  # farm\nterrain.North.rough = ["B1"]  # head\n',
    "half dotted": '[terrain]  # top\nNorth.woods = ["A1"]  # farm\n"North" . rough = ["B1"]  # head',
    "inline": '# top\n[terrain]  # head\nNorth = { woods = ["A1"], rough = ["B1"] }  # farm\n',
}
START = {"woods": ["A1"], "rough": ["B1"]}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("keys", "value", "wanted"),
    [
        (("north", "Woods"), ["A1", "A#2"], {"North": START | {"woods": ["A1", "A#2"]}}),
        (("North", "stream"), ["C1"], {"North": START | {"stream": ["C1"]}}),
        (("North", "woods"), None, {"North": {"rough": ["B1"]}}),
        (('S. "x"', "woods"), ["C1"], {"North": START, 'S. "x"': {"woods": ["C1"]}}),
        (("North",), None, {}),
    ],
)
def test_one_value_changes_and_every_comment_stays(way, keys, value, wanted):
    text = with_value(WAYS[way], ("terrain", *keys), value)
    assert tomllib.loads(text).get("terrain", {}) == wanted
    assert all(comment in text for comment in ("# top", "# head", "# farm"))


def test_a_value_of_the_file_itself_goes_above_its_tables():
    assert with_value("# mine\n[a]\nb = 1\n", ("game",), "none") == '# mine\ngame = "none"\n[a]\nb = 1\n'
