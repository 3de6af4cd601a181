"""A drawing as SVG."""

import math
import re
from html import escape

from askway.runs.maps._drawing import BASELINE_EM, STYLES, Discs, Drawing, Layer, Lines, Shape, Style

_NOT_XML = re.compile(r"[\x00-\x1f\ufffe\uffff]")


def _rule(name: str, style: Style) -> str:
    rule = f"fill:{style.fill or 'none'}"
    if style.font_size:
        rule += f";font-family:Helvetica,Arial,sans-serif;font-size:{style.font_size:g}px;text-anchor:{style.align}"
    if style.stroke:
        rule += f";stroke:{style.stroke};stroke-width:{style.width:g};stroke-linejoin:round;stroke-linecap:round"
    if style.dash:
        rule += f";stroke-dasharray:{style.dash[0]:g} {style.dash[1]:g}"
    return f".m-{name}{{{rule}}}"


STYLE_SHEET = "\n".join(_rule(name, style) for name, style in STYLES.items())


def to_svg(drawing: Drawing) -> str:
    """A file that stands alone."""
    width, height = round(drawing.width), round(drawing.height)
    body = "\n".join(_group(layer, _shapes(layer)) for layer in drawing.layers)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">\n'
        f'<style>\n{STYLE_SHEET}\n</style>\n<rect width="{width}" height="{height}" fill="#ffffff"/>\n{body}\n</svg>\n'
    )


class PageMaps:
    """Markup for many maps on one page that has `STYLE_SHEET`, with what they share stored once.

    A shared layer is written as an empty group whose `data-shared` is an index into `shared`.
    """

    def __init__(self) -> None:
        self.shared: list[str] = []
        # Hashing a floor plan for every episode would be slow, so shapes are known by identity, and kept alive.
        self._known: dict[int, tuple[int, object]] = {}

    def markup(self, drawing: Drawing) -> str:
        groups = (_group(layer, self._link(layer) if layer.shared else _shapes(layer)) for layer in drawing.layers)
        return f"<svg viewBox='0 0 {round(drawing.width)} {round(drawing.height)}'>{''.join(groups)}</svg>"

    def _link(self, layer: Layer) -> str:
        if id(layer.shapes) not in self._known:
            self._known[id(layer.shapes)] = len(self.shared), layer.shapes
            self.shared.append(_shapes(layer))
        return f"<g data-shared='{self._known[id(layer.shapes)][0]}'/>"


def _group(layer: Layer, markup: str) -> str:
    named = f" data-layer='{layer.name}'" if layer.name else ""
    return f"<g{named} transform='translate({layer.offset[0]:.0f} {layer.offset[1]:.0f})'>{markup}</g>"


def _shapes(layer: Layer) -> str:
    return "".join(map(_element, layer.shapes))


def _element(shape: Shape) -> str:
    style, named = STYLES[shape.style], f"class='m-{shape.style}'"
    if isinstance(shape, Lines):
        end = "Z" if style.fill else ""
        path = "".join("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in run) + end for run in shape.runs)
        return f"<path {named} d='{path}'/>" if path else ""
    if isinstance(shape, Discs):
        discs = "".join(f"<circle cx='{x:.1f}' cy='{y:.1f}' r='{shape.radius:.3g}'/>" for x, y in shape.centres)
        return f"<g {named}>{discs}</g>" if discs else ""
    text = f"<text {named} x='{shape.at[0]:.1f}' y='{shape.at[1] + style.font_size * BASELINE_EM:.1f}'"
    if shape.turn_rad:
        text += f" transform='rotate({math.degrees(shape.turn_rad):.1f} {shape.at[0]:.1f} {shape.at[1]:.1f})'"
    words = escape(_NOT_XML.sub(" ", shape.text))
    # A halo is a copy behind the letters, since paint-order is lost on the way to PDF.
    return f"{text}>{words}</text>" + (f"{text} style='stroke:none'>{words}</text>" if style.stroke else "")
