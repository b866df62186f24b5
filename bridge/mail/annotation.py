"""Copies of logs with the referee's remarks as steps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.events import prefixes
from bridge.local.logs import Progress
from bridge.mail.findings import Finding
from bridge.mail.joining import join, without_notes
from bridge.mail.verification import Verification, verify
from parsers import Step, read_log
from parsers.errors import MAX_MEGABYTES
from parsers.writer import NewStep, rewrite

_START = -1


def annotate(
    paths: Iterable[Path],
    module: Path | None = None,
    profile: Path | None = None,
    rules: Path | None = None,
    max_megabytes: int = MAX_MEGABYTES,
    progress: Progress | None = None,
) -> bytes:
    """The bytes of one replay of these files, with remarks."""
    return annotate_game(verify(paths, module, profile, rules, max_megabytes, progress), profile, rules, max_megabytes)


def annotate_game(
    game: Verification, profile: Path | None = None, rules: Path | None = None, max_megabytes: int = MAX_MEGABYTES
) -> bytes:
    """The remarks come from the replay alone, so that annotating it again gives the very same ones."""
    with TemporaryDirectory() as folder:
        replay = Path(folder) / "this log"
        replay.write_bytes(join(game, max_megabytes))
        alone = verify([replay], game.module.path if game.module else None, profile, rules, max_megabytes)
        alone.secrets = game.secrets
        return annotate_log(alone, replay, max_megabytes)


def annotate_log(game: Verification, path: Path, max_megabytes: int = MAX_MEGABYTES) -> bytes:
    """The bytes of one log of a game, with what the check of the whole game says of its steps."""
    log = read_log(path, max_megabytes=max_megabytes)
    after: defaultdict[int, list[list[str]]] = defaultdict(list)
    for index, lines in (*_on_actions(game, path), *_on_steps(game, path)):
        after[index] += [lines] if lines else []
    if game.dice and not game.knows_rules:
        after[len(log.record) - 1].append([f"{dice.player}: {dice}" for dice in game.dice])

    def notes(index: int) -> list[NewStep]:
        return [prefixes.chat(prefixes.NOTE, map(game.secrets.scrub, lines)) for lines in after[index]]

    steps: list[Step | NewStep] = [*notes(_START)]
    for index, step in enumerate(log.record):
        steps += [*without_notes([step]), *notes(index)]
    return rewrite(log, steps)


def _on_steps(game: Verification, path: Path) -> Iterator[tuple[int, list[str]]]:
    in_verdicts = {kind for ruling in game.rulings for kind, _ in ruling.findings}
    for remark in game.remarks:
        if remark.path == path and not (isinstance(remark, Finding) and remark.kind in in_verdicts):
            yield _START if remark.index is None else remark.index, [remark.message]


def _on_actions(game: Verification, path: Path) -> Iterator[tuple[int, list[str]]]:
    """Strength and odds before the roll, the result after it, and the verdict after the moves."""
    if not game.rulings:
        return
    from bridge.show.ruling import remarks

    for ruling in game.rulings:
        said = remarks(ruling)
        roll = ruling.rolled_at
        before_roll = ruling.declared_at
        if roll and (before_roll is None or (before_roll[0] == roll[0] and before_roll[1] >= roll[1])):
            before_roll = (roll[0], roll[1] - 1)
        end = ruling.ended_at or roll or before_roll
        for at, lines in ((before_roll, said.setup), (roll or before_roll, said.result), (end, said.verdict)):
            if at and at[0] == path:
                yield at[1], lines
