"""The command that serves an agent over FreeAskWorld's WebSocket protocol."""

from pathlib import Path
from typing import Annotated

from typer import Option

from askway.cli._options import BaseUrl, VisionBaseUrl, VisionModel, Weights, settings_from
from askway.cli._output import say, working

_STOPPED = "Stopped serving."


def bridge(
    agent: Annotated[str, Option(metavar="NAME", help="An agent's name, or package.module:Class.")] = "scout",
    weights: Weights = None,
    model: Annotated[str, Option(metavar="SPEC", help="The agent's model: rules, openai/NAME or hf/NAME.")] = "rules",
    vision_model: VisionModel = None,
    base_url: BaseUrl = None,
    vision_base_url: VisionBaseUrl = None,
    pairs: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A setting of the agent, or robot.KEY: see docs/bridge.md."),
    ] = None,
    seed: Annotated[int, Option(metavar="K", help="For clients that send no seed.")] = 0,
    extension_only: Annotated[
        bool, Option("--extension-only", help="Serve only clients with Askway's extension, such as --agent socket.")
    ] = False,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any but a loopback address needs a token.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", help="With 0, the system picks one.")] = 8765,
    token_file: Annotated[
        Path | None, Option(metavar="FILE", help="Holds the token, if $ASKWAY_BRIDGE_TOKEN does not.")
    ] = None,
) -> None:
    """Serve an agent to FreeAskWorld's simulator, a robot or another Askway, until Ctrl-C."""
    with working(_STOPPED):
        from askway.bridge import serve_agent

        server = serve_agent(
            agent,
            settings=settings_from(pairs, weights=weights),
            model=model,
            vision_model=vision_model,
            base_url=base_url,
            vision_base_url=vision_base_url,
            seed=seed,
            extension_only=extension_only,
            host=host,
            port=port,
            token_file=token_file,
        )
    say(f"Serving {agent} at {server.url}")
    with working(_STOPPED), server:
        server.wait()
