"""What the first release offered to programs still works, and what it wrote still opens."""

import shutil
from dataclasses import fields

import pytest

from bridge import mail
from bridge.cli.arguments import parse
from bridge.local.settings import load_settings
from parsers import read_log, read_module
from tests.cases import ABB, FIXTURES, TOI

FIRST = FIXTURES / "released" / "9e6f124"
ACTION = {"status", "title", "declaration", "file", "step", "verdict", "facts", "reasons", "dice", "result", "effects"}
ACTION |= {"alternatives", "odds", "notes"}
READS = "--module m --profile p --rules r --max-size 9"


@pytest.mark.parametrize(
    ("name", "verdicts", "findings"),
    [
        ("abb-overlay", ["agrees"], []),
        ("abb-given-overlay", ["agrees"], []),
        ("abb-retreat-overlay", ["agrees"], []),
        ("toi-short-overlay", ["agrees"], []),
        ("toi-rolled-overlay", ["agrees"], []),
        ("abb-annotated", ["differs"], ["wrong_result"]),
        ("toi-joined", ["agrees"] * 3, []),
    ],
)
def test_its_overlays_and_annotated_logs_keep_their_verdicts(cli, tmp_path, name, verdicts, findings):
    module = ("--module", ABB if name.startswith("abb") else TOI)
    assert cli("annotate", FIRST / f"{name}.vlog", *module, "-o", tmp_path / "again.vlog").status == 0
    for log in (FIRST / f"{name}.vlog", tmp_path / "again.vlog"):
        result = cli("verify", log, *module, "--json").json
        assert [action["verdict"] for action in result["actions"]] == verdicts
        assert ([finding["kind"] for finding in result["findings"]], result["unchecked"]) == (findings, [])


@pytest.mark.parametrize(
    ("name", "logs"), [("abb-joined", ["honest"]), ("abb-joined-edited", ["honest/turn-1.vlog", "edited"])]
)
def test_its_joined_replays_get_the_verdicts_of_their_logs(cli, name, logs):
    def verdicts(*paths):
        result = cli("verify", *paths, "--module", ABB, "--json").json
        return [(a["title"], a["verdict"]) for a in result["actions"]], [f["kind"] for f in result["findings"]]

    assert verdicts(FIRST / f"{name}.vlog") == verdicts(*(FIXTURES / "abb" / "pbem" / log for log in logs))


@pytest.mark.parametrize(
    ("game", "log", "facts"), [("abb", "engage", {"affected": 3}), ("toi", "normal", {"black": 4})]
)
def test_its_profiles_and_rule_file_are_used(cli, game, log, facts):
    flags = ("--profile", FIRST / f"{game}-profile.toml", "--rules", FIRST / "rules.toml", "--json")
    assert facts.items() <= cli("resolve", FIXTURES / game / f"{log}.vlog", *flags).json["actions"][0]["facts"].items()
    assert "a piece for Panther" in cli("bind", TOI, *flags[2:]).json["lacks"]


def test_its_settings_are_kept(home):
    shutil.copy(FIRST / "settings.json", home)
    assert load_settings().modules == ["/games/toi-stand-in.vmod", "/games/abb-stand-in.vmod"]


@pytest.mark.parametrize(
    "line",
    [
        "demo d --json",
        f"resolve f -o o --short --declare x --dice 3 --roll --json {READS}",
        f"watch d --out o --short --annotate --poll --page {READS}",
        f"odds f --declare x --side s --strength 1 --black 1 --red 1 --hit-on 4 --json {READS}",
        f"verify a b --json {READS}",
        f"annotate a b -o o {READS}",
        f"report a b -o o {READS}",
        f"inspect f --step 1 --json {READS}",
        f"transcript f --markdown {READS}",
        "bind m -o o --edit --profile p --rules r --json",
    ],
)
def test_its_flags_are_accepted(line):
    assert parse(line.split()).command == line.split()[0]


def test_its_json_keys_are_given(cli):
    resolved = cli("resolve", FIXTURES / "abb" / "undeclared.vlog", "--json").json
    action = resolved["actions"][0]
    assert resolved.keys() >= {"actions", "settled", "notes", "overlay"} and action.keys() >= ACTION
    assert (
        action["reasons"][0].keys()
        == action["effects"][0]["why"].keys()
        >= {"rule", "amount", "evidence", "text", "pool"}
    )
    assert action["alternatives"][0].keys() >= {"name", "chooser", "effects", "overlay"}
    verified = cli("verify", FIXTURES / "abb" / "engage.misplayed.vlog", "--json").json
    assert verified.keys() >= {"order", "findings", "notes", "actions", "dice", "luck"}
    assert verified["actions"][0].keys() >= ACTION | {"player", "played", "right"}
    assert verified["findings"][0].keys() >= {"kind", "file", "step", "message"}
    assert verified["luck"][0].keys() >= {"player", "actions", "actual", "expected"}
    assert verified["dice"][0].keys() >= {"player", "sides", "counts", "average", "small_sample", "chance"}


def test_its_library_for_games_by_mail_works():
    folder = FIXTURES / "abb" / "pbem"
    found = mail.survey([folder / "honest" / "turn-1.vlog", folder / "edited"], ABB, 512, lambda done, total: None)
    assert isinstance(found, mail.Survey) and all(isinstance(leg, mail.Leg) for leg in found.legs)
    assert [(type(f), f.kind, f.where) for f in found.findings] == [(mail.Finding, "position_changed", "turn-2.vlog")]
    assert [field.name for field in fields(mail.Survey)][:7] == [
        "module",
        "order",
        "legs",
        "dice",
        "secrets",
        "gaps",
        "others",
    ]
    assert [field.name for field in fields(mail.Finding)][:5] == ["message", "path", "index", "step", "kind"]
    legs = mail.earlier_logs(read_log(folder / "honest" / "turn-2.vlog"), read_module(ABB), max_megabytes=512, slack=0)
    assert [leg.path.name for leg in legs] == ["turn-1.vlog"]
