"""The command that serves a study and the run browser."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import askway
from askway.cli._options import BaseUrl, Data, Seed, Split, Weights, settings_from
from askway.cli._output import say, working

if TYPE_CHECKING:
    from askway.web import Exported

_STOPPED = "Stopped serving. The same command carries on, games under way included."


def serve(
    out: Annotated[Path, Option(metavar="DIR", help="The study's folder.")] = Path("study"),
    runs: Annotated[Path, Option(metavar="DIR", help="The folder whose runs can be browsed.")] = Path("runs"),
    episodes: Annotated[Path | None, Option(metavar="FILE", help="DialNav's, to play in Matterport's houses.")] = None,
    data: Data = None,
    split: Split = None,
    agent: Annotated[str, Option(metavar="NAME", help="The navigator for a person who guides alone.")] = "scout",
    guide: Annotated[str, Option(metavar="NAME", help="The guide for a person who navigates alone.")] = "remote",
    weights: Weights = None,
    model: Annotated[str, Option(metavar="SPEC", help="Their model: rules, openai/NAME or hf/NAME.")] = "rules",
    base_url: BaseUrl = None,
    pairs: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Such as scene=MESH: see docs/studies.md.")
    ] = None,
    limit: Annotated[int | None, Option(metavar="N", help="How many episodes in houses there are.")] = None,
    seed: Seed = 0,
    consent: Annotated[Path | None, Option(metavar="FILE", help="Your consent form, as plain text.")] = None,
    rate: Annotated[
        list[Path] | None, Option(metavar="PATH", help="A run of mic, or a CSV file, to be rated. May be repeated.")
    ] = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="The IP address to listen at.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="With 0, the system picks one.")] = 8000,
    url: Annotated[str | None, Option("--url", metavar="URL", help="The address that participants use.")] = None,
) -> None:
    """Play in the browser, collect people's dialogs and ratings, and look through runs, until Ctrl-C."""
    with working(_STOPPED):
        say(f"Opening the study in {out}", err=True)
        server = askway.serve(
            out=out,
            runs=runs,
            episodes=episodes,
            data=data,
            split=split,
            agent=agent,
            guide=guide,
            model=model,
            base_url=base_url,
            settings=settings_from(pairs, weights=weights),
            limit=limit,
            seed=seed,
            consent=consent,
            rate=rate or (),
            host=host,
            port=port,
            url=url,
        )
    say(f"Open this link, and keep it to yourself: {server.owner_link}")
    with working(_STOPPED), server:
        server.wait()


def say_exported(exported: "Exported") -> None:
    for group, figures in exported.statistics.items():
        say(f"{group}\n" + "".join(f"  {name:<32}{round(value, 2):g}\n" for name, value in figures.items()))
    say(f"Wrote {exported.folder}" if exported.statistics else "The study has collected nothing yet.")
