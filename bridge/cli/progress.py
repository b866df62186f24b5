"""The progress bar of the commands that read many files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bridge.local.reviews import Progress


@contextmanager
def progress_bar() -> Iterator[Progress | None]:
    """On standard error, and only where a person watches."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = (progress.TextColumn("Checking"), progress.BarColumn(), progress.MofNCompleteColumn())
    with progress.Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
