"""The benchmark commands."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Option

from askway.cli._options import AsJson
from askway.cli._output import print_json, print_table, working

bench = typer.Typer(help="Measure Askway beside its peers on this machine.", no_args_is_help=True)


@bench.command()
def render(
    seed: Annotated[int, Option(metavar="K", help="Chooses the house.")] = 0,
    steps: Annotated[int, Option(metavar="N", help="How many places, with 12 views from each.")] = 12,
    rounds: Annotated[int, Option(metavar="N", help="How often each renderer draws them all.")] = 5,
    gpu: Annotated[bool, Option("--gpu", help="Time the GPU renderer too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw 256x256 RGB-D in a furnished house with Askway, MuJoCo and Embree."""
    from askway.bench import bench_render
    from askway.runs import Table

    with working():
        speeds = bench_render(seed=seed, steps=steps, rounds=rounds, gpu=gpu)
    if as_json:
        print_json(asdict(speeds))
        return
    ours = speeds.fps["askway"]
    rows = [[name, f"{fps:.0f}", f"{ours / fps:.1f}x", speeds.set_ups[name]] for name, fps in speeds.fps.items()]
    notes = [f"At ten times the triangles, askway draws {speeds.fps_at_ten_times:.0f} frames/s."]
    if speeds.depth_agreement is not None:
        notes.append(f"Depth is within 1 cm of Embree's on {speeds.depth_agreement:.3%} of pixels.")
    notes += [f"{name} did not run: {why}" for name, why in speeds.missing.items()]
    title = f"render: 256x256 RGB-D, {speeds.triangles:,} triangles, {speeds.threads} threads"
    headings = ["renderer", "frames/s", "askway is", "best set-up"]
    print_table(Table(title=title, headings=headings, rows=rows, notes=notes))
