"""The size and the inputs of a navigator, as its weights record them."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

_Layers = Annotated[int, Field(ge=0, le=24)]


class NavigatorConfig(BaseModel):
    """The defaults are the small preset's.

    Attributes:
        recurrent: Whether a GRU reads the text, and another keeps the walk's place in it. The papers have neither,
            but without a pretrained start a transformer needs far longer to learn order.
        feature_size: That of the image features that it was trained on, or 0 for words.
        asks: Whether it has DialNav's decision head, which says when to ask.
        max_decisions: After this many it goes back to where it was surest of stopping.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    kind: Literal["duet", "hamt", "etpnav", "bevbert"] = "duet"
    width: Annotated[int, Field(ge=8, le=2048, multiple_of=2)] = 96
    heads: Annotated[int, Field(ge=1, le=32)] = 4
    hidden: Annotated[int, Field(ge=8, le=8192)] = 192
    text_layers: _Layers = 0
    panorama_layers: _Layers = 0
    cross_layers: _Layers = 1
    recurrent: bool = True
    dropout: Annotated[float, Field(ge=0, lt=1)] = 0.1
    max_words: Annotated[int, Field(ge=8, le=512)] = 100
    max_decisions: Annotated[int, Field(ge=1, le=100)] = 15
    asks: bool = False
    feature_size: Annotated[int, Field(ge=0, le=16384)] = 0

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> "NavigatorConfig":
        if self.width % self.heads:
            raise ValueError(f"a width of {self.width} cannot be shared among {self.heads} heads")
        return self
