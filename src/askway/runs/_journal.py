"""An episode's journal: what its players noted, asked their models and chose, decision by decision."""

import base64
import hashlib
import io
import math
from collections.abc import Sequence
from typing import Annotated, Literal

import numpy as np
from PIL import Image
from pydantic import BaseModel, Field, NonNegativeInt, model_validator

from askway.core import Action, Ask, GoTo, Move, Step
from askway.geometry import Pose
from askway.models import Call, Rgb

MAX_JOURNAL_BYTES = 4 * 2**20
_MAX_CHARACTERS = 12_000
_MAX_PIXELS, _MAX_SIDE_PX, _QUALITY = 256 * 256, 1024, 60
_MAX_IMAGES_IN_ENTRY = 36
# Images leave half of the room, so that the words of a long episode outlast them.
_IMAGE_BYTES, _ALL_BYTES = MAX_JOURNAL_BYTES // 2, MAX_JOURNAL_BYTES - 2**16


class Reply(BaseModel):
    text: str
    problem: str | None = None
    shortened: bool = False


class Entry(BaseModel):
    """A note or, if it names a `model`, a call, whose `text` is the prompt. An image that found no room is null."""

    player: Literal["agent", "guide"]
    title: str
    text: str = ""
    images: list[NonNegativeInt | None] = []
    model: str | None = None
    replies: list[Reply] = []


class Page(BaseModel):
    """What led to one action, after `decision` moves. A guide's answer comes on a page of its own, with no choice.

    `at` is the x, y and heading of the agent's odometry when it chose.
    """

    decision: NonNegativeInt
    at: tuple[float, float, float] | None = None
    entries: list[Entry] = []
    choice: str | None = None


class StoredJournal(BaseModel):
    """A file under journal/. `images` are WebP in base64, and `dropped` counts the entries that found no room."""

    format: Literal[1]
    pages: list[Page] = []
    images: list[Annotated[str, Field(pattern=r"^[A-Za-z0-9+/=]+$")]] = []
    dropped: NonNegativeInt = 0

    @model_validator(mode="after")
    def _images_exist(self) -> "StoredJournal":
        shown = (image for page in self.pages for entry in page.entries for image in entry.images)
        if any(image is not None and image >= len(self.images) for image in shown):
            raise ValueError("an entry shows an image that the journal lacks")
        return self


class JournalWriter:
    def __init__(self) -> None:
        self._journal = StoredJournal(format=1)
        self._numbers: dict[bytes, int] = {}
        self._page: Page | None = None
        self._decision = self._bytes = self._image_bytes = 0

    def note(self, player: Literal["agent", "guide"], title: str, text: str, images: Sequence[Rgb]) -> None:
        self._add(Entry(player=player, title=_clipped(title, 200), text=_clipped(text)), images)

    def call(self, player: Literal["agent", "guide"], call: Call) -> None:
        replies = [
            Reply(text=_clipped(each.text), problem=each.problem and _clipped(each.problem), shortened=each.shortened)
            for each in call.attempts
        ]
        title, text = _clipped(call.prompt.purpose, 200), _clipped(call.prompt.text)
        self._add(Entry(player=player, title=title, text=text, model=call.model, replies=replies), call.prompt.images)

    def turn_page(self) -> None:
        self._page = None

    def chose(self, action: Action, odometry: Pose) -> None:
        if self._page:
            self._page.at = round(odometry.x, 2), round(odometry.y, 2), round(odometry.heading, 2)
            self._page.choice = _clipped(_in_words(action), 2000)
            self._bytes += len(self._page.model_dump_json(exclude={"entries"}).encode())
        self._decision += not isinstance(action, Ask)
        self.turn_page()

    def finish(self) -> bytes:
        """The file's contents, or nothing if nothing was noted."""
        return self._journal.model_dump_json(exclude_defaults=True).encode() if self._journal.pages else b""

    def _add(self, entry: Entry, images: Sequence[Rgb]) -> None:
        if self._journal.dropped:
            self._journal.dropped += 1
            return
        size = len(entry.model_dump_json().encode()) + 6 * len(images) + 50
        if self._bytes + size > _ALL_BYTES:
            self._journal.dropped = 1
            return
        self._bytes += size
        entry.images = [self._number(each) if n < _MAX_IMAGES_IN_ENTRY else None for n, each in enumerate(images)]
        if self._page is None:
            self._page = Page(decision=self._decision)
            self._journal.pages.append(self._page)
        self._page.entries.append(entry)

    def _number(self, image: Rgb) -> int | None:
        """An image that is shown to a model twice is stored once."""
        digest = hashlib.sha256(repr(image.shape).encode() + np.ascontiguousarray(image).tobytes()).digest()
        if digest not in self._numbers and self._image_bytes < _IMAGE_BYTES:
            thumbnail = _thumbnail(image)
            if self._bytes + len(thumbnail) <= _ALL_BYTES:
                self._numbers[digest] = len(self._journal.images)
                self._journal.images.append(thumbnail)
                self._image_bytes += len(thumbnail) + 3
                self._bytes += len(thumbnail) + 3
        return self._numbers.get(digest)


def _thumbnail(image: Rgb) -> str:
    picture = Image.fromarray(image).convert("RGB")
    scale = min(1.0, math.sqrt(_MAX_PIXELS / (picture.width * picture.height)), _MAX_SIDE_PX / max(picture.size))
    size = max(1, round(picture.width * scale)), max(1, round(picture.height * scale))
    picture.resize(size, Image.Resampling.LANCZOS).save(stream := io.BytesIO(), "WEBP", quality=_QUALITY, method=2)
    return base64.b64encode(stream.getvalue()).decode()


def _clipped(text: str, most: int = _MAX_CHARACTERS) -> str:
    if len(text := str(text)) > most:
        text = f"{text[: most // 2]}\n[{len(text) - most:,} characters left out]\n{text[-most // 2 :]}"
    return text.encode(errors="backslashreplace").decode()


def _in_words(action: Action) -> str:
    if isinstance(action, Ask):
        return f"Ask: {action.text}"
    if isinstance(action, GoTo):
        return f"Go to {action.place}"
    if isinstance(action, Step):
        return f"Step: {action.name.lower().replace('_', ' ')}"
    if isinstance(action, Move):
        along = f"{abs(action.forward_m):.2f} m {'back' if action.forward_m < 0 else 'forward'}"
        across = f"{abs(action.right_m):.2f} m {'left' if action.right_m < 0 else 'right'}"
        turn = f"{abs(math.degrees(action.turn_rad)):.0f}° {'left' if action.turn_rad < 0 else 'right'}"
        return f"Move {along} and {across}, then turn {turn}"
    return type(action).__name__
