"""Asking a vision-language model what is in view."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from askway.models import ChatModel, Rgb, prompt_from
from askway.perception._sheet import contact_sheet

_Name = Annotated[str, Field(max_length=32)]


class Description(BaseModel):
    """A short sentence, the kind of room, and the main objects."""

    model_config = ConfigDict(frozen=True, populate_by_name=True)

    # Without the limits, small models repeat themselves until they are cut off.
    sentence: str = Field(max_length=160)
    # Asked for "room", a small model answers "room".
    room: _Name = Field(alias="kind_of_room")
    objects: list[_Name] = Field(max_length=6)


class _Panorama(Description):
    sentence: str = Field(max_length=480)


def describe(model: ChatModel, images: Sequence[Rgb], *, focus: str = "", captions: Sequence[str] = ()) -> Description:
    """Describe one view, or several from one spot in the order of turning right, which go as one contact sheet.

    `focus` is what the agent is looking for, and `captions` name each view's direction. Raises `ReplyError` if the
    model gives no valid reply.
    """
    sheet = contact_sheet(images, captions=captions)
    prompt = prompt_from(__package__, "describe", images=[sheet], views=len(images), focus=focus, named=bool(captions))
    return model.ask(prompt, _Panorama if captions else Description, max_tokens=400 if captions else 256)
