"""The command line. Each command is a module here with a `run(options) -> int`, imported only when it is used."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from typing import TextIO, cast

from bridge.cli.arguments import parse
from bridge.cli.output import Output
from bridge.text.errors import UsageError
from parsers.collector import paused
from parsers.errors import FileError
from parsers.printing import printable

os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")  # Looking for them reads every installed package.
atexit.register(gc.freeze)  # Else Python walks a whole game once more as it exits.
_BRIEF = ("annotate", "inspect", "odds", "resolve", "transcript", "verify")


def main(argv: Sequence[str] | None = None) -> int:
    with redirect_stdout(cast(TextIO, Output(sys.stdout))), redirect_stderr(cast(TextIO, Output(sys.stderr))):
        options = parse(sys.argv[1:] if argv is None else argv)
        if argv is None and options.command in _BRIEF:
            gc.disable()  # The process is ours, and ends before its garbage matters.
        try:
            with paused():
                command = import_module(f"bridge.cli.{options.command}")
            status: int = command.run(options)
            sys.stdout.flush()
        except (FileError, UsageError) as error:
            print(printable(str(error)), file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130
    return status
