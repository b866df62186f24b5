"""What holds of every game, tried on seeded ones."""

import html

from bridge.model.table import AVAILABLE, Move, SetState
from bridge.review.review import Review
from bridge.show.summary import headline, review_json
from parsers import read_log
from tests.matches import Match, mistakes, seeded

BANTER = ["Ouch", "That hill is mine", "That turned out badly", "Your turn soon", "Special thanks to the dice"]


def untidy_game(setting, folder, seed):
    """Six logs with right results, wrong ones, results that are never made, and rolls for nothing."""
    match = Match(setting, folder, seed)
    game, rng = match.game, match.rng
    for number in range(6):
        side = match.turn(number)
        for index in range(count := rng.randint(1, 2)):
            if (habit := rng.random()) < 0.6:
                match.play_by_hand(side, is_last=index == count - 1)
            elif (effects := match.declare_and_roll(side, None)) and habit < 0.85:
                game.make(*rng.choice([*mistakes(match, effects), []]))
        if rng.random() < 0.2:
            game.say("Rolling for an event").roll(rng.randint(1, 6))
        game.say("Over to you.").end()
    return game


def gist(action):
    return action["title"], action["dice"], action["verdict"]


@seeded
def test_all_commands_agree(setting, seed, cli, tmp_path):
    (tmp_path / "game").mkdir()
    game = untidy_game(setting, tmp_path / "game", seed)
    module = ("--module", game.path)
    for count, log in enumerate(game.logs, 1):
        so_far = cli("verify", *game.logs[:count], *module, "--json").json
        resolved = cli("resolve", log, *module, "--json", "-o", tmp_path).json
        told = {(action["file"], action["step"]): gist(action) for action in resolved["settled"] + resolved["actions"]}
        verified = {(action["file"], action["step"]): gist(action) for action in so_far["actions"]}
        assert told.items() <= verified.items()
        assert {place for place in verified if place[0] == log.name} <= told.keys()

    joined, page = tmp_path / "joined.vlog", tmp_path / "game.html"
    first_line = cli("verify", game.folder, *module).out.splitlines()[0]
    assert cli("annotate", game.folder, *module, "-o", joined).out.splitlines()[0] == first_line
    assert cli("report", game.folder, *module, "-o", page).out.splitlines()[0] == first_line
    assert html.escape(first_line) in page.read_text("utf-8")
    assert read_log(joined).steps[0].chat[0].endswith(first_line)
    again = cli("verify", joined, *module, "--json").json
    assert list(map(gist, again["actions"])) == list(map(gist, so_far["actions"]))
    for key, text in (("findings", "message"), ("unchecked", "reason")):
        assert [entry[text] for entry in again[key]] == [entry[text] for entry in so_far[key]]


@seeded
def test_adding_logs_one_by_one_equals_reading_them_together_in_any_order(setting, seed, tmp_path):
    game = untidy_game(setting, tmp_path, seed)
    for logs in (game.logs, game.logs[3:] + game.logs[2::-1]):
        review = Review(game.module, game.referee)
        for log in logs:
            review.add(read_log(log))
            assert headline(review)
            review.preview(["dice 1"]).rulings  # noqa: B018 - A "what if" must leave no trace.
        assert review_json(review) == review_json(game.review())


@seeded
def test_a_further_log_changes_no_closed_verdict(setting, seed, tmp_path):
    game = untidy_game(setting, tmp_path, seed)
    logs, earlier = game.logs, []
    for count in range(1, len(logs) + 1):
        game.logs = logs[:count]
        closed = [(r.title, r.when, r.verdict, r.findings, r.unchecked) for r in game.review().closed]
        assert closed[: len(earlier)] == earlier
        earlier = closed
    assert earlier


def plant(match, side):
    """Plays one action wrongly, in one of many ways. False where this roll leaves no way to."""
    game, rng = match.game, match.rng
    if (effects := match.declare_and_roll(side, None)) is None:
        return False
    right = [effect.change for effect in effects]
    needed = [effect.change for effect in effects if effect.role != "upkeep"]
    ways = [*mistakes(match, effects), *([[change for change in right if change not in needed]] if needed else [])]
    if not ways:
        return False
    wrong = rng.choice(ways)
    cut = rng.randint(0, len(wrong))
    game.make(*wrong[:cut])
    (game.say(rng.choice(BANTER)) if rng.random() < 0.5 else game).make(*wrong[cut:])
    return True


def silent_loss(match):
    """A loss with no roll at all."""
    units = [
        unit
        for unit in match.game.table.units
        if unit.place not in (AVAILABLE, "Prisoners of War") and (unit.figures[1:] or unit.kind == "cell")
    ]
    unit = match.rng.choice(units)
    match.game.make(
        SetState(unit=unit, off=unit.figures[0], figure=True)
        if unit.figures
        else Move(unit=unit, to="Prisoners of War")
    )
    return True


@seeded
def test_any_one_planted_mistake_is_a_finding_or_not_checked(setting, seed, tmp_path):
    match = Match(setting, tmp_path, seed)
    game, rng, faulty = match.game, match.rng, None
    for number in range(6):
        side = match.turn(number)
        if (
            faulty is None
            and number >= seed % 3
            and ((rng.random() < 0.8 and plant(match, side)) or (number > 1 and silent_loss(match)))
        ):
            faulty = game.end()
        else:
            match.play_by_hand(side, is_last=False)
            game.say("Over to you.").end()
    review = game.review()
    assert faulty in {remark.path for remark in (*review.findings, *review.unchecked)}


@seeded
def test_an_honest_plain_game_has_nothing_unchecked(setting, seed, tmp_path):
    match = Match(setting, tmp_path, seed)
    for number in range(6):
        match.play_by_hand(match.turn(number), is_last=number < 5)
        match.game.say("Over to you.").end()
    review = match.game.review()
    assert (review.findings, review.unchecked) == ([], [])
    assert headline(review).startswith(f"Consistent: {match.actions} of {match.actions} combat")
