"""What commands print. Results go to stdout and all else to stderr; no one's text is read as markup."""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

import typer

import askway

if TYPE_CHECKING:
    from askway.runs import Table

_KEPT = "Interrupted. Finished episodes are kept, and the same command resumes a run."
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def _printable(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found.group())[1:-1], text)


def say(text: str, *, err: bool = False) -> None:
    typer.echo(_printable(text), err=err)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        # sys.stderr is looked up each time, because the progress bar replaces it.
        print(_printable(record.getMessage()), file=sys.stderr)


@contextmanager
def working(if_interrupted: str = _KEPT) -> Iterator[None]:
    """Keep stdout free of what players print, and turn a user's mistake into one message and exit status 2."""
    logger, notices = logging.getLogger("askway"), _Notices(logging.WARNING)
    logger.addHandler(notices)
    try:
        with redirect_stdout(sys.stderr):
            yield
    except askway.InputError as error:
        say(f"error: {error}", err=True)
        raise typer.Exit(2) from None
    except OSError as error:
        say(f"error: {error}", err=True)
        raise typer.Exit(1) from None
    except KeyboardInterrupt:
        say(if_interrupted, err=True)
        raise typer.Exit(130) from None
    finally:
        logger.removeHandler(notices)


def print_json(value: object) -> None:
    typer.echo(json.dumps(value, allow_nan=False))


def print_table(table: "Table") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, heading in enumerate(table.headings):
        grid.add_column(Text(_printable(heading)), justify="right" if number and heading else "left", overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(_printable(cell)) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else 200)
    console.print(Text(_printable(table.title), style="bold"), soft_wrap=True)
    if table.rows:
        console.print("", grid, "")
    for note in table.notes:
        say(note)
