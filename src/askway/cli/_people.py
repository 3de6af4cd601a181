"""The command that writes a town's people to a file."""

from pathlib import Path
from typing import Annotated

from typer import Option

import askway
from askway.cli._options import BaseUrl, ModelPairs, Seed, settings_from
from askway.cli._output import say, working


def people(
    to: Annotated[Path, Option(metavar="FILE", help="The JSON file to write.")] = Path("people.json"),
    count: Annotated[int, Option(metavar="N", help="How many people.")] = 200,
    seed: Seed = 0,
    model: Annotated[str, Option(metavar="SPEC", help="Who invents them: rules, openai/NAME or hf/NAME.")] = "rules",
    base_url: BaseUrl = None,
    pairs: ModelPairs = None,
) -> None:
    """Write a town's people to a file that you can edit.

    Each has a profile, a daily schedule and clothes. A model is asked three times for each, and its replies are cached.
    """
    from askway.models import ModelOptions, open_model
    from askway.worlds.town.residents import imagine_residents, make_residents, write_residents

    with working():
        settings = settings_from(pairs)
        for key in settings:
            if not key.startswith("model."):
                raise askway.InputError(f"People have no setting {key!r}. Only model.KEY can be set here.")
        if model.strip().lower() != "rules":
            options = ModelOptions.of({key.removeprefix("model."): value for key, value in settings.items()})
            made = imagine_residents(count, open_model(model, base_url=base_url, **options.model_dump()), seed=seed)
        elif settings or base_url:
            raise askway.InputError("--set and --base-url need a model. Add --model, or leave them out.")
        else:
            made = make_residents(count, seed=seed)
        write_residents(made, to)
    say(f"Wrote {to}\nTo fill a town with them: askway run inquiry --set people={to}")
