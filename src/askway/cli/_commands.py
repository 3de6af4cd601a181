"""The commands. Each turns its options into one call of the Python API, and prints what comes back."""

from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from textwrap import wrap
from typing import Annotated

import typer
from typer import Argument, Option

import askway
from askway.cli._bench import bench
from askway.cli._bridge import bridge
from askway.cli._doctor import doctor
from askway.cli._options import (
    AsJson,
    BaseUrl,
    Data,
    MaxCost,
    ModelPairs,
    Pairs,
    Scheduler,
    Seed,
    Split,
    VisionBaseUrl,
    VisionModel,
    Weights,
    Workers,
    settings_from,
)
from askway.cli._output import print_json, print_table, say, working
from askway.cli._people import people
from askway.cli._record import dataset, record
from askway.cli._render import render
from askway.cli._serve import say_exported, serve
from askway.cli._skyboxes import features, skyboxes
from askway.cli._sweep import sweep
from askway.cli._train import train

_DEMO_EPISODES = 60
# In these, scout has to ask someone else on the way.
_DEMO_TOWN_EPISODES, _DEMO_TOWN_SEED = 3, 0
_DEMO_HOUSE, _DEMO_TOWN = "house-7", "town-1"

app = typer.Typer(
    help="Run, score and watch robots that follow language and ask the way when lost.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

TaskName = Annotated[str, Argument(metavar="TASK", help="A task from `askway list`, or package.module:Class.")]
Runs = Annotated[list[Path], Argument(metavar="RUN...", help="Run folders.")]
Sight = Annotated[str | None, Option(metavar="KIND", help="What the agent sees: captions, labels, features or pixels.")]
Out = Annotated[Path | None, Option(metavar="DIR", help="The run's folder. By default, one under ./runs.")]
_EPISODES = Option(metavar="FILE", help="A published episode file, gzipped or not.")


def _print_version(wanted: bool) -> None:
    if wanted:
        say(f"askway {askway.__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, Option("--version", callback=_print_version, help="Show the version and exit.")] = False,
) -> None:
    pass


@app.command()
def demo(workers: Workers = 1, out: Out = None, as_json: AsJson = False) -> None:
    """Run scout in generated houses and in a living town, and draw each in 3D. Needs no data."""
    with working():
        result = askway.run("dialnav", limit=_DEMO_EPISODES, workers=workers, out=out)
    _print_result(result, as_json)
    if as_json or result.folder is None:
        return
    say("Drawing a house in 3D. The first time, the renderer takes about half a minute to compile.", err=True)
    with working():
        askway.render_view(_DEMO_HOUSE, to=(file := result.folder / "house.png"))
    say(f"A house in 3D: {file}\n")
    say("Asking the way in a town. The first time, its crowd and traffic have to compile too.", err=True)
    with working():
        folder = result.folder / "town"
        in_town = askway.run("inquiry", limit=_DEMO_TOWN_EPISODES, seed=_DEMO_TOWN_SEED, workers=workers, out=folder)
        askway.render_view(_DEMO_TOWN, to=(file := result.folder / "town.png"))
    from askway.runs import result_table

    print_table(result_table(in_town))
    say(f"A town in 3D: {file}\n\nOpen these in a browser:")
    say(f"  the houses  {result.report}\n  the town    {in_town.report} (press Play)")
    say("To play more: askway run vlnce --limit 10, or askway run inquiry --limit 20")


@app.command()
def run(
    task: TaskName,
    episodes: Annotated[Path | None, _EPISODES] = None,
    data: Data = None,
    split: Split = None,
    agent: Annotated[
        str | None, Option(metavar="NAME", help="An agent's name, or package.module:Class. By default, scout.")
    ] = None,
    guide: Annotated[
        str | None, Option(metavar="NAME", help="remote, omniscient, none or a class. By default, the task's own.")
    ] = None,
    sight: Sight = None,
    model: Annotated[str, Option(metavar="SPEC", help="The players' model: rules, openai/NAME or hf/NAME.")] = "rules",
    vision_model: VisionModel = None,
    base_url: BaseUrl = None,
    vision_base_url: VisionBaseUrl = None,
    max_cost: MaxCost = None,
    concurrency: Annotated[
        int | None, Option(metavar="N", help="Episodes that each worker plays at once, while they wait on a server.")
    ] = None,
    weights: Weights = None,
    pairs: Pairs = None,
    limit: Annotated[int | None, Option(metavar="N", help="Play only the first N episodes.")] = None,
    seed: Seed = 0,
    repeats: Annotated[int, Option(metavar="N", help="Play each episode under N seeds, and report the spread.")] = 1,
    frames: Annotated[
        int, Option(metavar="N", help="Keep journals and first-person frames of the first N episodes; 0 for none.")
    ] = 500,
    workers: Workers = 1,
    scheduler: Scheduler = None,
    out: Out = None,
    as_json: AsJson = False,
) -> None:
    """Play a task's episodes, print the figures and write a report.

    Without --episodes and --data, episodes are generated from --seed. The same command resumes an interrupted run.
    """
    with working():
        result = askway.run(
            task,
            episodes=episodes,
            data=data,
            split=split,
            agent=agent,
            guide=guide,
            sight=sight,
            model=model,
            vision_model=vision_model,
            base_url=base_url,
            vision_base_url=vision_base_url,
            max_cost=max_cost,
            concurrency=concurrency,
            settings=settings_from(pairs, weights=weights),
            limit=limit,
            seed=seed,
            repeats=repeats,
            frames=frames,
            workers=workers,
            scheduler=scheduler,
            out=out,
        )
    _print_result(result, as_json)


@app.command()
def score(
    task: TaskName,
    predictions: Annotated[Path, Argument(metavar="PREDICTIONS", help="A file in the task's official format.")],
    episodes: Annotated[Path, _EPISODES],
    data: Data = None,
    split: Split = None,
    pairs: Pairs = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Also store them as a run, to compare or browse.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check and score a file of predictions."""
    with working():
        result = askway.score(
            task, predictions, episodes=episodes, data=data, split=split, settings=settings_from(pairs), out=out
        )
    _print_result(result, as_json)


@app.command()
def export(
    runs: Runs, to: Annotated[Path, Option(metavar="FILE", help="The file to write, or a new folder for a study.")]
) -> None:
    """Merge runs into the task's official submission file, or write out what a study has collected."""
    with working():
        if len(runs) == 1 and (runs[0].expanduser() / "study.sqlite").exists():
            say_exported(askway.export_study(runs[0], to=to))
            return
        file = askway.export(*runs, to=to)
    say(f"Wrote {file}")


@app.command()
def report(
    runs: Runs,
    to: Annotated[Path | None, Option(metavar="FILE", help="Write one page for all the runs.")] = None,
    episode: Annotated[str | None, Option(metavar="ID", help="List only this episode on that page.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the figures of runs, and write their reports again."""
    with working():
        results = askway.report(*runs, to=to, episode=episode)
    if as_json:
        print_json(results[0].to_dict() if len(results) == 1 else {"runs": [each.to_dict() for each in results]})
        return
    for number, result in enumerate(results):
        if number:
            say("")
        _print_result(result, as_json, page=to)


@app.command()
def compare(
    first: Annotated[Path, Argument(metavar="RUN_A")],
    second: Annotated[Path, Argument(metavar="RUN_B")],
    as_json: AsJson = False,
) -> None:
    """Compare two runs episode by episode, with intervals of the differences."""
    with working():
        comparison = askway.compare(first, second)
    from askway.runs import comparison_table

    if as_json:
        print_json(comparison.to_dict())
    else:
        print_table(comparison_table(comparison))


@app.command()
def judge(
    run: Annotated[Path, Argument(metavar="RUN", help="A run's folder.")],
    model: Annotated[str | None, Option(metavar="SPEC", help="The judge of fluency: openai/NAME or hf/NAME.")] = None,
    base_url: BaseUrl = None,
    max_cost: MaxCost = None,
    concurrency: Annotated[int | None, Option(metavar="N", help="Requests to a server at once; 8 by default.")] = None,
    pairs: ModelPairs = None,
    episodes: Annotated[Path | None, Option(metavar="FILE", help="The run's episode file, if it has moved.")] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="The run's data folder, if it has moved.")] = None,
    as_json: AsJson = False,
) -> None:
    """Judge a run's dialog: its fluency, and its likeness to people's.

    QF and AF need --model. BLEU-4, ROUGE-L and CIDEr need a run of RAIN's episodes with --set respeak=alone.
    """
    with working():
        judgement = askway.judge(
            run,
            model=model,
            base_url=base_url,
            max_cost=max_cost,
            concurrency=concurrency,
            settings=settings_from(pairs),
            episodes=episodes,
            data=data,
        )
    from askway.cli._judgement import judgement_table

    if as_json:
        print_json(judgement.to_dict())
    else:
        print_table(judgement_table(judgement))


render.command()(skyboxes)
app.add_typer(render, name="render")
app.command()(features)
app.command()(people)
app.command()(train)
app.command()(sweep)
app.command()(bridge)
app.command()(serve)
app.command()(doctor)


@app.command()
def check(
    agent: Annotated[str, Argument(metavar="AGENT", help="An agent's name, or package.module:Class.")],
    task: Annotated[str, Option(metavar="NAME", help="The task to check it on.")] = "dialnav",
    sight: Sight = None,
    pairs: Pairs = None,
) -> None:
    """Check that an agent keeps to the protocol and the rules. Exits with 1 if not."""
    with working():
        conformance = askway.check_agent(agent, task=task, sight=sight, settings=settings_from(pairs))
    say(str(conformance))
    raise typer.Exit(0 if conformance else 1)


@app.command("list")
def list_plugins(as_json: AsJson = False) -> None:
    """List the tasks, agents and guides, with their settings."""
    with working():
        plugins = askway.known_plugins()
    if as_json:
        kinds = {plugin.kind: [asdict(each) for each in plugins if each.kind == plugin.kind] for plugin in plugins}
        print_json({f"{kind}s": listed for kind, listed in kinds.items()})
        return
    for kind, listed in groupby(plugins, key=lambda plugin: plugin.kind):
        say(f"{kind.capitalize()}s")
        for plugin in listed:
            say(f"  {plugin.name:11} {plugin.summary}")
            for line in wrap("  ".join(f"{key}={default}" for key, default in plugin.settings.items()), 96):
                say(f"{'':16}{line}")
    say("The agent asking/NAME is any of them, made to ask a guide when it is lost: see docs/asking.md.")
    say("Any run with a guide also has the setting channel=plain|reworded|swapped.")
    say("Any run with a model also has model.KEY and vision.KEY: see docs/models.md.")


def _print_result(result: "askway.Result", as_json: bool, page: Path | None = None) -> None:
    from askway.runs import result_table

    if as_json:
        print_json(result.to_dict())
    else:
        print_table(result_table(result))
    if page := page or result.report:
        say(f"Report: {page}", err=as_json)


app.command()(record)
app.add_typer(dataset, name="dataset")
app.add_typer(bench, name="bench")
