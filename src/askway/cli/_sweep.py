"""The command that sweeps the ways of deciding when to ask."""

from pathlib import Path
from typing import Annotated

from typer import Option

import askway
from askway.cli._output import print_json, say, working
from askway.cli._pairs import settings_from


def sweep(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the runs, the plot and the table.")],
    episodes: Annotated[Path | None, Option(metavar="FILE", help="A file of dialnav's episodes.")] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="The folder under which the houses' files lie.")] = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="duet, hamt or, by default, scout.")] = None,
    weights: Annotated[Path | None, Option(metavar="PATH", help="From `askway train ask`.")] = None,
    guide: Annotated[str | None, Option(metavar="NAME", help="By default, remote.")] = None,
    sight: Annotated[str | None, Option(metavar="KIND", help="What the agent sees.")] = None,
    pairs: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting for every run.")] = None,
    limit: Annotated[int | None, Option(metavar="N", help="Play only the first N episodes.")] = None,
    seed: Annotated[int, Option(metavar="K", help="The source of all randomness.")] = 0,
    workers: Annotated[int, Option(metavar="N", help="How many processes play.")] = 1,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Plot dialnav's success against the number of questions, for each way of deciding when to ask."""
    with working():
        settings = settings_from(pairs) | ({"weights": str(weights)} if weights else {})
        options = {"episodes": episodes, "data": data, "agent": agent, "guide": guide, "sight": sight}
        swept = askway.sweep(out=out, settings=settings, limit=limit, seed=seed, workers=workers, frames=0, **options)
    if as_json:
        print_json(
            {ask: {f"{at:g}": each.to_dict() for at, each in runs.items()} for ask, runs in swept.results.items()}
        )
        return
    for ask, runs in swept.results.items():
        for value, result in runs.items():
            say(f"{ask:<11}{value:<5g}SR {100 * result.metrics['sr']:5.1f}   questions {result.metrics['dtc']:.2f}")
    say(f"Plot: {swept.plot}\nTable: {swept.table}")
