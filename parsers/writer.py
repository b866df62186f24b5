"""Writes a log: another file's commands, byte for byte, and steps of our own."""

from collections.abc import Iterable, Mapping, Sequence

from parsers.chat import inert
from parsers.commands import Chat, Command, encode
from parsers.container import pack
from parsers.log import ESC, LOG, MUTED, SIGNATURE, Log
from parsers.steps import Step

_SHOWS = (b"CHAT", b"AUDIO\t", b"SHOW_RESULTS\t", b"UNDO\t")

NewStep = Sequence[Command]


def extend(log: Log, steps: Iterable[NewStep], *, short: bool = False) -> bytes:
    """The bytes of a file with all of `log`, and then `steps`.

    A short one opens at the last position of `log`, with only the new steps to play.
    """
    if short:
        return rewrite(log, [*(Step(0, step.commands, _at_once(step.raw)) for step in log.record), *steps])
    return _finish(log, [log.contents.data.removesuffix(ESC + SIGNATURE), *map(_raw, steps)])


def rewrite(log: Log, steps: Iterable[Step | NewStep]) -> bytes:
    """The bytes of a file with the saved position of `log`, and these steps in place of its own."""
    return _finish(log, [log.contents.data[: log.steps_offset], *map(_raw, steps)])


def with_remarks(log: Log, remarks: Mapping[int, str]) -> bytes:
    """The bytes of a copy of `log` with a line of chat, as a step of its own, after each of these step numbers."""
    if unknown := sorted(remarks.keys() - range(len(log.steps) + 1)):
        raise ValueError(f"{log.path.name} has no step {unknown[0]}")
    steps: list[Step | NewStep] = [step for step in log.record if not step.number]
    for number, step in enumerate([None, *log.steps]):
        steps += [step] if step else []
        steps += [[Chat(f"*| {inert(remarks[number])}")]] if number in remarks else []
    return rewrite(log, steps)


def as_steps(record: Iterable[Step]) -> list[Step]:
    """The record of a file with what ran at its opening turned into steps."""
    return [step if step.number else Step(0, step.commands, _logged(step.raw)) for step in record]


def is_ours(log: Log) -> bool:
    """Whether we wrote this very file. Anyone can forge that, so it must never decide a verdict."""
    return log.contents.data.endswith(ESC + SIGNATURE)


def _finish(log: Log, parts: list[bytes]) -> bytes:
    # A final backslash would escape the next separator; a command that does nothing absorbs it.
    closed = [part + ESC + b"null" if part.endswith(b"\\") else part for part in parts]
    return pack(ESC.join([*closed, SIGNATURE]), log.contents.entries)


def _raw(step: Step | NewStep) -> bytes:
    if isinstance(step, Step):
        return step.raw
    texts = [encode(command).encode(errors="replace") for command in step]
    if any(ESC in text for text in texts):
        raise ValueError("A command cannot hold an ESC")
    return (b"\\" + ESC).join(LOG + text for text in texts)


def _at_once(raw: bytes) -> bytes:
    leaves = (leaf.removeprefix(LOG) for leaf in raw.split(ESC))
    return ESC.join(MUTED + leaf if leaf.startswith(_SHOWS) else leaf for leaf in leaves)


def _logged(raw: bytes) -> bytes:
    return ESC.join(LOG + leaf.removeprefix(MUTED) for leaf in raw.split(ESC))
