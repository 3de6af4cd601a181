"""The commands that record a dataset, and that work on one."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

import askway
from askway.cli._options import (
    AsJson,
    BaseUrl,
    Data,
    MaxCost,
    Pairs,
    Scheduler,
    Seed,
    Split,
    Weights,
    Workers,
    settings_from,
)
from askway.cli._output import print_json, print_table, say, working

_Dataset = Annotated[Path, Argument(metavar="DIR", help="A folder from `askway record`, or one of its episodes.")]
_DatasetSplit = Annotated[str | None, Option(metavar="NAME", help="train or test. By default, both.")]

dataset = Typer(help="Work on what `askway record` wrote.", no_args_is_help=True, rich_markup_mode=None)


def record(
    task: Annotated[str, Argument(metavar="TASK", help="inquiry, vlnce, objectnav, demand or dialnav.")],
    out: Annotated[Path, Option(metavar="DIR", help="The dataset's folder.")],
    episodes: Annotated[
        Path | None, Option(metavar="FILE", help="An episode file, in place of generated ones.")
    ] = None,
    data: Data = None,
    split: Split = None,
    agent: Annotated[str, Option(metavar="NAME", help="Who walks.")] = "collector",
    guide: Annotated[str | None, Option(metavar="NAME", help="Who answers. By default, the task's own.")] = None,
    model: Annotated[str, Option(metavar="SPEC", help="The model that words the directions.")] = "rules",
    base_url: BaseUrl = None,
    max_cost: MaxCost = None,
    weights: Weights = None,
    pairs: Pairs = None,
    size: Annotated[int, Option(metavar="PIXELS", help="The side of each view.")] = 256,
    limit: Annotated[int | None, Option(metavar="N", help="Try N episodes. By default, 100.")] = None,
    seed: Seed = 0,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Record the episodes that succeed as a dataset in FreeAskWorld's layout. The same command resumes."""
    with working():
        recorded = askway.record(
            task,
            out=out,
            episodes=episodes,
            data=data,
            split=split,
            agent=agent,
            guide=guide,
            model=model,
            base_url=base_url,
            max_cost=max_cost,
            settings=settings_from(pairs, weights=weights),
            size_px=size,
            limit=limit,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
        )
    if as_json:
        print_json(recorded.result.to_dict() | {"kept": len(recorded.episodes)})
        return
    errors = f" {recorded.result.errors} raised an error; repeat the command to retry." * bool(recorded.result.errors)
    say(f"Kept {len(recorded.episodes)} of {recorded.result.episodes} episodes in {recorded.folder}.{errors}")
    say(f"Report: {recorded.result.report}")


@dataset.command()
def coco(
    folder: _Dataset,
    to: Annotated[Path, Option(metavar="FILE", help="The .json file to write.")],
    split: _DatasetSplit = None,
) -> None:
    """Export boxes and masks in COCO's format. It also takes a SOLO folder from Unity."""
    with working():
        images, objects = askway.export_coco(folder, to=to, split=split)
    say(f"Wrote {images:,} images and {objects:,} objects to {to}. The images are named from {folder}.")


@dataset.command()
def reconstruct(
    folder: Annotated[Path, Argument(metavar="DIR", help="One episode's folder.")],
    to: Annotated[Path, Option(metavar="FILE", help="A .glb scene, or a .png, .jpg or .webp picture of it.")],
    step: Annotated[int, Option(metavar="N", help="The second at which people and cars are placed.")] = 0,
) -> None:
    """Rebuild a scene from its occupancy map and its 3D boxes."""
    with working():
        askway.reconstruct(folder, step=step, to=to)
    say(f"Wrote {to}")


@dataset.command("open-loop")
def open_loop(
    folder: _Dataset,
    agent: Annotated[str, Option(metavar="NAME", help="An agent; `constant` is the guess to beat.")] = "scout",
    weights: Weights = None,
    split: _DatasetSplit = None,
    sight: Annotated[str, Option(metavar="KIND", help="labels or pixels.")] = "labels",
    pairs: Pairs = None,
    limit: Annotated[int | None, Option(metavar="N", help="Use only the first N recordings.")] = None,
    seed: Seed = 0,
    as_json: AsJson = False,
) -> None:
    """Measure an agent's L2 error and collisions on recorded episodes."""
    with working("Interrupted."):
        from askway.runs import result_table

        settings = settings_from(pairs, weights=weights)
        result = askway.open_loop(
            folder, agent=agent, split=split, sight=sight, settings=settings, limit=limit, seed=seed
        )
    if as_json:
        print_json(result.to_dict())
    else:
        print_table(result_table(result))
