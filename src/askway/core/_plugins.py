"""Finding agents, guides, tasks and their parts by name, and building them from settings."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import InitVar
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import Any, TypeVar

from pydantic import ConfigDict, ValidationError, create_model

from askway.core._errors import InputError

_Built = TypeVar("_Built")
_MODELS = "models"


def plugin_names(kind: str, built_in: Mapping[str, str]) -> dict[str, str]:
    """Each known name with its `package.module:Class`: Askway's own, and entry points in group `askway.<kind>s`."""
    return {point.name: point.value for point in entry_points(group=f"askway.{kind}s")} | dict(built_in)


def load_plugin(kind: str, name: str, built_in: Mapping[str, str]) -> type[Any]:
    """The class that `name` stands for: a known name in any letter case, or `package.module:Class`."""
    target = name
    if ":" not in name:
        known = built_in if name.lower() in built_in else plugin_names(kind, built_in)
        target = known.get(name) or known.get(name.lower(), "")
        if not target:
            raise InputError(f"There is no {kind} named {name!r}. Use {', '.join(known)} or package.module:Class.")
    try:
        found = resolve_name(target)
    except (ImportError, AttributeError, ValueError, SyntaxError) as error:
        raise InputError(f"Cannot load the {kind} {name!r}: {error}. Check its spelling and PYTHONPATH.") from error
    if not isinstance(found, type):
        raise InputError(f"The {kind} {name!r} is not a class. Name it as package.module:Class.")
    return found


def _named_parameters(factory: Callable[..., Any]) -> list[inspect.Parameter]:
    parameters = inspect.signature(factory, eval_str=True).parameters.values()
    return [each for each in parameters if each.kind in (each.POSITIONAL_OR_KEYWORD, each.KEYWORD_ONLY)]


def _parameters(factory: Callable[..., Any]) -> list[inspect.Parameter]:
    return [each for each in _named_parameters(factory) if each.name != _MODELS]


def takes_models(factory: Callable[..., Any]) -> bool:
    """Whether its constructor has the parameter `models`, which the runner fills in and which is no setting."""
    return any(each.name == _MODELS for each in _named_parameters(factory))


def _models_argument(factory: Callable[..., Any], models: object) -> dict[str, object]:
    for each in _named_parameters(factory):
        if each.name == _MODELS and models is not None:
            return {_MODELS: models}
        if each.name == _MODELS and each.default is each.empty:
            # Its type lies in a layer above this one. Built with no arguments, it stands for `rules`.
            return {_MODELS: _type_of(each)()}
    return {}


def _type_of(parameter: inspect.Parameter) -> Any:
    annotation = parameter.annotation
    return Any if annotation is parameter.empty else annotation.type if isinstance(annotation, InitVar) else annotation


def setting_names(factory: Callable[..., Any]) -> list[str]:
    """A class's settings, which are its constructor's named parameters."""
    return [parameter.name for parameter in _parameters(factory)]


def configure(factory: Callable[..., _Built], settings: Mapping[str, object], *, models: object = None) -> _Built:
    """Build `factory` from the settings that it has, converting text to the annotated types.

    It gets `models`, given here or among the settings, if it takes them.
    """
    given = _models_argument(factory, settings.get(_MODELS) if models is None else models)
    fields: dict[str, Any] = {
        each.name: (
            _type_of(each),
            ... if each.default is each.empty else each.default,
        )
        for each in _parameters(factory)
    }
    config = ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False, protected_namespaces=())
    try:
        checked = create_model("Settings", __config__=config, **fields).model_validate(dict(settings))
    except ValidationError as error:
        problem = error.errors()[0]
        key = str(problem["loc"][0])
        said = f"{key}={settings[key]}" if key in settings else key
        raise InputError(f"Setting {said} of {factory.__name__}: {problem['msg']}. Use --set {key}=VALUE.") from None
    return factory(**{key: getattr(checked, key) for key in checked.model_fields_set}, **given)


def build_part(
    kind: str,
    name: str,
    built_in: Mapping[str, str],
    protocol: type[Any],
    settings: Mapping[str, object],
    *,
    models: object = None,
) -> Any:
    """A replaceable part of an agent or guide, given those of its owner's `settings` that it has, and `models`."""
    factory = load_plugin(kind, name, built_in)
    if missing := [each for each in vars(protocol) if not each.startswith("_") and not hasattr(factory, each)]:
        raise InputError(f"{name} cannot be the {kind}: it has no method {missing[0]}. See docs/scout.md.")
    own = {key: settings[key] for key in (*setting_names(factory), _MODELS) if key in settings}
    return configure(factory, own, models=models)
