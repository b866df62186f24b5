import re
import sys
from collections.abc import Iterable, Iterator

from bridge.cli.arguments import Options
from bridge.events.secrets import Secrets
from bridge.local.modules import find_module, warnings
from bridge.show.transcript import Line, tell
from bridge.text.words import counted
from parsers import Step, read_log

_Told = Iterable[tuple[Step, list[Line]]]
# What can start markup, HTML or a link; and at the start of a line, a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~$#]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^\d+(?=[.)] )")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}


def run(options: Options) -> int:
    log = read_log(options.file, max_megabytes=options.max_size)
    module = find_module(log, options.module)
    position, secrets = log.saved_position(module), Secrets()
    told = [(step, lines) for step, lines in tell(log, position, secrets) if lines]
    for warning in (*warnings(log, module), *sorted(position.oddities)):
        print(secrets.scrub(warning), file=sys.stderr)
    about = counted(len(log.steps), "step") if log.steps else "a save, which has no steps; inspect shows its position"
    title = secrets.scrub(f"{log.path.name}: {about}")
    print("\n".join((_markdown if options.markdown else _text)(title, told)))
    return 0


def _text(title: str, told: _Told) -> Iterator[str]:
    yield title
    for step, lines in told:
        for index, line in enumerate(lines):
            yield f"{'' if index else step.number:>4}  {line.text}{' [undone]' * step.undone}"


def _markdown(title: str, told: _Told) -> Iterator[str]:
    yield from (f"# {_escaped(title)}", "")
    for step, lines in told:
        texts = [f"~~{_escaped(line.text)}~~ (undone)" if step.undone else _escaped(line.text) for line in lines]
        yield f"- **{step.number}** " + "  \n  ".join(texts)


def _escaped(text: str) -> str:
    return _NUMBERED.sub(r"\g<0>\\", _MARKUP.sub(lambda mark: _ENTITIES.get(mark[0], "\\" + mark[0]), text))
