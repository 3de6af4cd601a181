"""A model's settings."""

import difflib
from collections.abc import Mapping
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat, ValidationError

from askway.core import InputError


class ModelOptions(BaseModel):
    """What `--set model.KEY=VALUE` and `open_model` take.

    Attributes:
        temperature: Above 0, replies are sampled under each episode's seed.
        reasks: How many times an invalid reply is asked for again.
        input_price: With `output_price`, dollars for a million tokens.
        cache: The folder of the cache, or "none". By default $ASKWAY_CACHE, or ~/.cache/askway/replies.
        timeout_s: How long a server may stay silent.
        retries: How many times a request is sent again after a timeout, a 429 or a 5xx.
        device: Where an `hf/` model runs. By default on a GPU if there is one.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    temperature: Annotated[float, Field(ge=0, le=2)] = 0.0
    reasks: Annotated[int, Field(ge=0, le=5)] = 2
    input_price: NonNegativeFloat | None = None
    output_price: NonNegativeFloat | None = None
    cache: str | None = None
    timeout_s: Annotated[float, Field(gt=0, le=3600)] = 120.0
    retries: Annotated[int, Field(ge=0, le=20)] = 6
    device: str = "auto"

    @classmethod
    def of(cls, settings: Mapping[str, object]) -> "ModelOptions":
        """Options from values or their text. Raises `InputError` for a mistake."""
        for key in settings.keys() - cls.model_fields.keys():
            hint = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(key, cls.model_fields, 1))
            raise InputError(f"A model has no setting {key!r}.{hint} It has {', '.join(cls.model_fields)}.")
        cache = settings.get("cache")
        try:
            options = cls.model_validate({**settings, "cache": cache if cache is None else str(cache)})
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f"The model's setting {problem['loc'][0]}={problem['input']}: {problem['msg']}.") from None
        if (options.input_price is None) != (options.output_price is None):
            raise InputError("A model's input_price and output_price go together. Give both, or neither.")
        return options

    def cost_usd(self, input_tokens: float, output_tokens: float) -> float:
        """Nothing, where no prices are set."""
        return (input_tokens * (self.input_price or 0) + output_tokens * (self.output_price or 0)) / 1e6
