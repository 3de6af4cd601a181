"""Prompts, which are kept as template files beside the code that uses them."""

from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from askway.models._types import Prompt, Rgb


def prompt_from(package: str, name: str, /, *, images: Sequence[Rgb] = (), **values: object) -> Prompt:
    """Fill in the Jinja template `prompts/NAME.txt` of a package. Values stay text, whatever they hold."""
    return Prompt(name, _templates(package).get_template(f"{name}.txt").render(values).strip(), tuple(images))


@cache
def _templates(package: str) -> Environment:
    loader = PackageLoader(package, "prompts")
    return Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
