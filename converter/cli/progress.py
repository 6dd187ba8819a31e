"""A person at a terminal sees a progress bar on standard error."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from converter.common.progress import Progress


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn
    from rich.progress import Progress as Bar

    # No refresh thread: workers can be forked only from a process that has none.
    console = Console(stderr=True)
    columns = (label, BarColumn(), MofNCompleteColumn())
    with Bar(*columns, console=console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
