"""The command that sweeps the ways of deciding when to ask."""

from pathlib import Path
from typing import Annotated

from typer import Option

import askway
from askway.cli._options import AsJson, Data, Pairs, Seed, Workers, settings_from
from askway.cli._output import print_json, say, working


def sweep(
    out: Annotated[Path, Option(metavar="DIR", help="The folder for the runs, the plot and the table.")],
    episodes: Annotated[Path | None, Option(metavar="FILE", help="A file of dialnav's episodes.")] = None,
    data: Data = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="duet, hamt or, by default, scout.")] = None,
    weights: Annotated[Path | None, Option(metavar="PATH", help="From `askway train ask`.")] = None,
    guide: Annotated[str | None, Option(metavar="NAME", help="By default, remote.")] = None,
    sight: Annotated[str | None, Option(metavar="KIND", help="What the agent sees.")] = None,
    pairs: Pairs = None,
    limit: Annotated[int | None, Option(metavar="N", help="Play only the first N episodes.")] = None,
    seed: Seed = 0,
    workers: Workers = 1,
    as_json: AsJson = False,
) -> None:
    """Plot dialnav's success against the number of questions, for each way of deciding when to ask."""
    with working():
        settings = settings_from(pairs, weights=weights)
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
