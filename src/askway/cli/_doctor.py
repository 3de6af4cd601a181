"""The command that says what is installed and what is missing."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

import askway
from askway.cli._options import AsJson
from askway.cli._output import print_json, say, working

_FILES_SHOWN = 3


def doctor(
    data: Annotated[Path | None, Option(metavar="DIR", envvar="ASKWAY_DATA", help="A data folder to look in.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say what is installed, what data was found, what each task lacks, and where to get it."""
    with working():
        found = askway.doctor(data)
    if as_json:
        print_json(asdict(found))
        return
    say("Askway {askway}, Python {python}, {system}".format(**found.versions) + f", {found.cores} cores\n\nExtras")
    for name, extra in found.extras.items():
        have = ", ".join(f"{package} {version}" for package, version in extra.packages.items())
        is_whole, cure = all(extra.packages.values()), f"pip install 'askway[{name}]'"
        say(f"  {_mark(is_whole)} {name:<9} {extra.use:<43} {have if is_whole else cure}")
    if found.folder is None:
        say("\nNo data folder was given. To look in one: askway doctor --data DIR")
    else:
        say(f"\nHouses under {found.folder}")
        for name, kind in found.data.items():
            source = "" if kind["found"] else kind["source"]
            say(f"  {_mark(kind['found'])} {name:<11} {kind['files']:<26} {source}".rstrip())
    say("\nEvery task plays generated episodes with no data. For the published ones:")
    for name, task in found.tasks.items():
        files = (
            f"{len(task.files)} episode file{'s' * (len(task.files) != 1)}"
            if task.files or task.missing
            else "it has none"
        )
        say(f"  {_mark(not task.missing)} {name:<10} {files}")
        for file in task.files[:_FILES_SHOWN]:
            say(f"        {file}")
        for what, source in task.missing.items():
            say(f"        needs {what}: {source}")
    say("\nMatterport3D's files are under its Terms of Use. docs/data.md has the steps.")


def _mark(is_there: object) -> str:
    return "yes" if is_there else "no "
