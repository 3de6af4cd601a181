"""The command that trains a model."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import askway
from askway.cli._options import AsJson, Data, Seed, settings_from
from askway.cli._output import print_json, say, working


def train(
    model: Annotated[str, Argument(metavar="MODEL", help="What to train, such as duet: see docs/training.md.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder for its weights, checkpoint and plot.")],
    task: Annotated[str | None, Option(metavar="NAME", help="Whose episodes it learns from.")] = None,
    episodes: Annotated[
        list[Path] | None, Option(metavar="FILE", help="A file of a training split. May be repeated.")
    ] = None,
    data: Data = None,
    recordings: Annotated[
        Path | None, Option(metavar="DIR", help="A dataset from `askway record`, for etpnav and bevbert.")
    ] = None,
    sight: Annotated[str | None, Option(metavar="KIND", help="captions, labels or features.")] = None,
    preset: Annotated[str, Option(metavar="SIZE", help="small (for two cores), paper or tiny.")] = "small",
    weights: Annotated[Path | None, Option(metavar="PATH", help="Weights to begin from, or to build on.")] = None,
    pairs: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A setting of the model or the task.")
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", help="Use only N episodes.")] = None,
    seed: Seed = 0,
    device: Annotated[str, Option(metavar="NAME", help="cpu, cuda, cuda:1, mps or auto.")] = "auto",
    as_json: AsJson = False,
) -> None:
    """Train a learned agent, or a part of one. The same command resumes an interrupted training.

    Without --episodes and --data, it learns in generated houses.
    """
    with working("Interrupted. The same command resumes from the last checkpoint."):
        trained = askway.train(
            model,
            out=out,
            task=task,
            episodes=episodes or (),
            data=data,
            recordings=recordings,
            sight=sight,
            preset=preset,
            weights=weights,
            settings=settings_from(pairs),
            limit=limit,
            seed=seed,
            device=device,
        )
    if as_json:
        print_json({"weights": str(trained.weights), "step": trained.step, "aside": dict(trained.aside)})
        return
    figures = ", ".join(f"{name} {100 * value:.1f}" for name, value in trained.aside.items())
    say(f"Kept step {trained.step}, with {figures} in the houses held aside.")
    say(f"Weights: {trained.weights}\nPlot: {trained.plot}")
