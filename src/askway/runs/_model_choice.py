"""Which models a run uses, and with which settings."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field

from askway.core import InputError
from askway.models import Ledger, ModelOptions, OpenModel, open_model

RULES = "rules"
_PREFIXES = ("model.", "vision.")
_PRICES = ("input_price", "output_price")
_CHANGING_RESULTS = ("temperature", "reasks")


@dataclass(frozen=True, kw_only=True)
class ChosenModel:
    spec: str
    options: ModelOptions
    base_url: str | None = field(repr=False)  # It may hold a key.
    key_variable: str

    @property
    def is_served(self) -> bool:
        return _is_served(self.spec)

    def open(self, ledger: Ledger | None) -> OpenModel:
        options = self.options.model_dump()
        return open_model(self.spec, base_url=self.base_url, key_variable=self.key_variable, ledger=ledger, **options)


@dataclass(frozen=True, kw_only=True)
class ModelChoice:
    """`chosen` has a model for the jobs "planner" and "vision", unless rules do them."""

    chosen: Mapping[str, ChosenModel] = field(default_factory=dict)
    ledger: Ledger | None = None

    @property
    def labels(self) -> dict[str, str]:
        planner, vision = (self.chosen[job].spec if job in self.chosen else RULES for job in ("planner", "vision"))
        return {"model": planner} | ({} if vision == planner else {"vision_model": vision})

    @property
    def settings(self) -> dict[str, object]:
        """Those that can change a result, and are not at their defaults."""
        return {
            f"{'model' if job == 'planner' else job}.{key}": value
            for job, model in self.chosen.items()
            for key, value in model.options.model_dump(include=set(_CHANGING_RESULTS), exclude_defaults=True).items()
        }

    @property
    def prices(self) -> dict[str, tuple[float, float]]:
        return {
            job: (model.options.input_price, model.options.output_price or 0.0)
            for job, model in self.chosen.items()
            if model.options.input_price is not None
        }

    @property
    def is_served(self) -> bool:
        return any(model.is_served for model in self.chosen.values())

    def open(self) -> dict[str, OpenModel]:
        """One model that does both jobs is opened once."""
        opened = {model: model.open(self.ledger) for model in set(self.chosen.values())}
        return {job: opened[model] for job, model in self.chosen.items()}

    def check_cap(self, max_cost: float) -> None:
        if not 0 <= max_cost < float("inf"):
            raise InputError(f"--max-cost must be 0 or more dollars, not {max_cost}.")
        if not self.is_served:
            raise InputError("Only an openai/ model costs money. Leave out --max-cost.")
        for job, model in self.chosen.items():
            if model.is_served and job not in self.prices:
                prefix = "model" if job == "planner" else job
                raise InputError(
                    f"--max-cost needs the prices of {model.spec}, in dollars for a million tokens. "
                    f"Add --set {prefix}.input_price=X --set {prefix}.output_price=Y."
                )


def without_model_settings(settings: Mapping[str, object]) -> dict[str, object]:
    return {key: value for key, value in settings.items() if not key.startswith(_PREFIXES)}


def choose_models(
    model: str,
    vision_model: str | None,
    *,
    base_url: str | None,
    vision_base_url: str | None,
    settings: Mapping[str, object],
) -> ModelChoice:
    planner = _spelt(model)
    vision = planner if vision_model is None else _spelt(vision_model)
    shared, own = (
        {key.removeprefix(prefix): value for key, value in settings.items() if key.startswith(prefix)}
        for prefix in _PREFIXES
    )
    needless = {
        "--base-url": base_url and not (_is_served(planner) or (_is_served(vision) and not vision_base_url)),
        "--vision-base-url": vision_base_url and not _is_served(vision),
    }
    for option, is_needless in needless.items():
        if is_needless:
            raise InputError(f"No model would use {option}. Name one as openai/NAME, or leave it out.")
    if (shared and planner == vision == RULES) or (own and vision == RULES):
        key = f"vision.{next(iter(own))}" if own else f"model.{next(iter(shared))}"
        raise InputError(f"The setting {key} needs a model. Add --model, or leave it out.")
    chosen = {}
    if planner != RULES:
        options = ModelOptions.of(shared)
        chosen["planner"] = ChosenModel(spec=planner, options=options, base_url=base_url, key_variable="OPENAI_API_KEY")
    if vision != RULES:
        is_elsewhere = bool(vision_base_url) and vision_base_url != base_url
        if planner != RULES and (vision != planner or is_elsewhere):
            shared = {key: value for key, value in shared.items() if key not in _PRICES}
        # One server's key must never go to another.
        has_own_key = is_elsewhere or os.environ.get("ASKWAY_VISION_API_KEY")
        chosen["vision"] = ChosenModel(
            spec=vision,
            options=ModelOptions.of(shared | own),
            base_url=vision_base_url or base_url,
            key_variable="ASKWAY_VISION_API_KEY" if has_own_key else "OPENAI_API_KEY",
        )
    return ModelChoice(chosen=chosen)


def _spelt(spec: str) -> str:
    provider, slash, name = spec.strip().partition("/")
    return provider.lower() + slash + name


def _is_served(spec: str) -> bool:
    return spec.startswith("openai/")
