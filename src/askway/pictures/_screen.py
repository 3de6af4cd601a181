"""The layout of a movie's frames: pictures side by side, over captions."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

_FONT_PX, _LINE_PX, _MARGIN_PX, _SPEAKER_PX = 16, 22, 12, 104
_BACKGROUND, _WORDS = "#1f2933", "#ffffff"


class Caption(NamedTuple):
    speaker: str
    words: str
    colour: str = "#9fb3c8"


class Screen:
    """Frames for pictures that are `width` by `height` together, with room for the longest of all `scripts`.

    A caption is cut short after `most_lines`.
    """

    def __init__(self, width: int, height: int, scripts: Iterable[Sequence[Caption]], most_lines: int) -> None:
        self._most_lines = most_lines
        self._font, self._width, self._top = ImageFont.load_default(_FONT_PX), width, height
        self._lines = cache(self._wrap)
        lines = max(sum(len(self._lines(caption.words)) for caption in script) for script in scripts)
        self._size = width + width % 2, height + height % 2 + lines * _LINE_PX + 2 * _MARGIN_PX
        self._band: tuple[tuple[Caption, ...], Image.Image] | None = None

    def show(self, pictures: Sequence[Image.Image], script: Sequence[Caption], corner: str) -> Image.Image:
        """`corner` is a few words to put over the first picture."""
        if self._band is None or self._band[0] != tuple(script):
            self._band = tuple(script), self._captioned(script)
        frame, left = self._band[1].copy(), 0
        for picture in pictures:
            frame.paste(picture, (left, 0))
            left += picture.width
        canvas, top = ImageDraw.Draw(frame), self._top - _LINE_PX - 4
        canvas.rectangle((0, top, self._font.getlength(corner) + 2 * _MARGIN_PX, self._top), _BACKGROUND)
        canvas.text((_MARGIN_PX, top + 4), corner, _WORDS, self._font)
        return frame

    def _captioned(self, script: Sequence[Caption]) -> Image.Image:
        frame = Image.new("RGB", self._size, _BACKGROUND)
        canvas, top = ImageDraw.Draw(frame), self._top + _MARGIN_PX
        for caption in script:
            canvas.text((_MARGIN_PX, top), caption.speaker, caption.colour, self._font)
            for line in self._lines(caption.words):
                canvas.text((_MARGIN_PX + _SPEAKER_PX, top), line, _WORDS, self._font)
                top += _LINE_PX
        return frame

    def _wrap(self, words: str) -> list[str]:
        lines, room = [""], self._width - _SPEAKER_PX - 2 * _MARGIN_PX
        for word in words.split():
            if not lines[-1] or self._font.getlength(f"{lines[-1]} {word}") <= room:
                lines[-1] = f"{lines[-1]} {word[:200]}".lstrip()
            elif len(lines) < self._most_lines:
                lines.append(word[:200])
            else:
                return [*lines[:-1], f"{lines[-1].rpartition(' ')[0]} ..."]
        return lines
