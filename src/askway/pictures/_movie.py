"""Encoding movies. Frames are drawn as they are needed, so a long one takes little memory."""

from collections.abc import Callable, Sequence
from importlib.util import find_spec
from typing import BinaryIO

from PIL import Image

from askway.core import InputError

MOVIE_FORMATS = (".webp", ".gif", ".mp4")
_GIF_SAMPLES = 12
_Draw = Callable[[int], Image.Image]


def check_movie_format(suffix: str) -> None:
    if suffix not in MOVIE_FORMATS:
        raise InputError(f"A video's name must end with {', '.join(MOVIE_FORMATS[:-1])} or {MOVIE_FORMATS[-1]}.")
    if suffix == ".mp4" and find_spec("av") is None:
        raise InputError("MP4 needs PyAV. Install it with: pip install 'askway[video]'. Or write .webp or .gif.")


def write_movie(stream: BinaryIO, suffix: str, draw: _Draw, beats: Sequence[int], *, beats_per_s: int) -> None:
    """Show `draw(n)` for `beats[n]`. All frames are RGB and of one size, which is even both ways."""
    check_movie_format(suffix)
    durations_ms = [round(1000 * count / beats_per_s) for count in beats]
    if suffix == ".webp":
        reel = _Reel(draw, len(beats))
        reel.save(stream, "WEBP", save_all=True, duration=durations_ms, quality=75, kmin=50, kmax=100)
    elif suffix == ".gif":
        _write_gif(stream, draw, durations_ms)
    else:
        _write_mp4(stream, draw, beats, beats_per_s)


class _Reel(Image.Image):
    """An image of many frames. Given them as `append_images`, Pillow's WebP writer would hold all at once."""

    def __init__(self, draw: _Draw, count: int) -> None:
        super().__init__()
        first = draw(0)
        self.im, self._mode, self._size = first.im, first.mode, first.size
        self._draw, self.n_frames = draw, count

    def seek(self, frame: int) -> None:
        self.im = self._draw(frame).im


def _write_gif(stream: BinaryIO, draw: _Draw, durations_ms: Sequence[int]) -> None:
    """One palette for all frames keeps colours from flickering, and lets what stands still be stored once."""
    count, (width, height) = len(durations_ms), draw(0).size
    numbers = sorted({sample * (count - 1) // (_GIF_SAMPLES - 1) for sample in range(_GIF_SAMPLES)})
    samples = Image.new("RGB", (width // 2, height // 2 * len(numbers)))
    for row, number in enumerate(numbers):
        samples.paste(draw(number).resize((width // 2, height // 2), Image.Resampling.NEAREST), (0, row * height // 2))
    palette = samples.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=500)
    frames = (draw(number).quantize(palette=palette, dither=Image.Dither.NONE) for number in range(count))
    duration = durations_ms if count > 1 else durations_ms[0]
    next(frames).save(stream, "GIF", save_all=True, append_images=frames, duration=duration, loop=0, optimize=False)


def _write_mp4(stream: BinaryIO, draw: _Draw, beats: Sequence[int], beats_per_s: int) -> None:
    import av

    with av.open(stream, "w", format="mp4") as container:
        video = container.add_stream("h264", rate=beats_per_s)
        # Browsers and slide programs play only this pixel format.
        video.width, video.height, video.pix_fmt = *draw(0).size, "yuv420p"
        shown = 0
        for number, count in enumerate(beats):
            frame = av.VideoFrame.from_image(draw(number)).reformat(format="yuv420p")
            for _ in range(count):
                frame.pts, shown = shown, shown + 1
                container.mux(video.encode(frame))
        container.mux(video.encode())
