"""Several views as one picture, which costs a model far less than each by itself."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from askway.core import InputError
from askway.models import Rgb

_GAP_PX = 4


def as_picture(image: Rgb) -> Image.Image:
    is_rgb = isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.ndim == 3 and image.shape[2] == 3
    if not is_rgb or not image.size:
        found = f"{image.dtype} {image.shape}" if isinstance(image, np.ndarray) else type(image).__name__
        raise InputError(f"An image must be a uint8 array of shape (height, width, 3), not {found}.")
    return Image.fromarray(image)


def contact_sheet(images: Sequence[Rgb], columns: int | None = None, captions: Sequence[str] = ()) -> Rgb:
    """The images in rows, each at the size of the first and under its caption. By default it is about square."""
    if not len(images):
        raise InputError("A contact sheet needs at least one image.")
    if columns is not None and columns < 1:
        raise InputError(f"A contact sheet needs at least one column, not {columns}.")
    if captions and len(captions) != len(images):
        raise InputError(f"Give a caption for each of the {len(images)} images or for none, not {len(captions)}.")
    pictures = [as_picture(image) for image in images]
    columns = min(columns or math.ceil(math.sqrt(len(pictures))), len(pictures))
    width, height = pictures[0].size
    strip = max(height // 8, 14) if captions else 0
    across, down = width + _GAP_PX, height + strip + _GAP_PX
    sheet = Image.new("RGB", (columns * across - _GAP_PX, math.ceil(len(pictures) / columns) * down - _GAP_PX))
    for number, picture in enumerate(pictures):
        left, top = number % columns * across, number // columns * down
        sheet.paste(picture.resize((width, height), Image.Resampling.BICUBIC), (left, top + strip))
        if captions:
            sheet.paste(_caption(captions[number], width, strip), (left, top))
    return np.array(sheet)


def _caption(text: str, width: int, height: int) -> Image.Image:
    strip, font = Image.new("RGB", (width, height)), ImageFont.load_default(round(height * 0.75))
    ImageDraw.Draw(strip).text((3, height / 2), " ".join(text.split()), "white", font, "lm")
    return strip
