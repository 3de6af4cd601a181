"""The ways in which people arrange furniture. Each function gives alternatives, the fullest first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from askway.worlds._dice import Dice
from askway.worlds.houses._catalogue import CATALOGUE
from askway.worlds.houses._placer import Group, Piece
from askway.worlds.houses._shapes import Rect

_ORNAMENTS = ("vase", "flowers", "books", "photo", "candle", "bowl", "lamp")

# What may stand on each kind, and how many at most.
_ON_TOP: dict[str, tuple[int, Sequence[str]]] = {
    "coffee table": (2, ("books", "bowl", "candle", "flowers", "vase")),
    "side table": (1, ("lamp", "lamp", "vase", "photo", "books")),
    "dining table": (1, ("flowers", "bowl", "candle", "vase")),
    "console table": (2, _ORNAMENTS),
    "sideboard": (2, _ORNAMENTS),
    "dresser": (2, (*_ORNAMENTS, "teddy bear")),
    "dressing table": (1, ("vase", "photo", "candle")),
    "nightstand": (1, ("lamp", "lamp", "lamp", "alarm clock", "books")),
    "fireplace": (2, ("photo", "candle", "vase")),
    "piano": (2, ("photo", "candle", "vase", "books")),
    "shelf": (2, ("books", "photo", "vase", "candle")),
    "bench": (1, ("pillow", "basket")),
    "toy box": (1, ("teddy bear",)),
    "changing table": (1, ("teddy bear", "basket")),
    "filing cabinet": (1, ("printer", "printer", "globe")),
    "kitchen island": (2, ("bowl", "flowers", "basket")),
    "stove": (1, ("pot", "kettle")),
    "dryer": (1, ("basket",)),
    "workbench": (1, ("toolbox",)),
}
_ABOVE = {
    "sideboard": ("painting", "mirror"),
    "dresser": ("mirror", "painting"),
    "console table": ("mirror", "painting"),
    "fireplace": ("painting",),
    "sink": ("mirror",),
    "stove": ("range hood",),
}


def dressed(dice: Dice, kind: str, right: int = 0, out: int | None = None, turn: int = 0) -> Piece:
    """A piece with a few things on it."""
    most, options = _ON_TOP.get(kind, (0, ()))
    kinds = dice.shuffled(options)[: dice.between(0, most) or int(most and dice.chance(0.6))]
    reach = CATALOGUE[kind].size_cm[0] // 4 * (len(kinds) > 1)
    carried = tuple(Piece(top, side * reach, optional=True) for top, side in zip(kinds, (-1, 1), strict=False))
    return Piece(kind, right, out, turn, carries=carried)


def lone(dice: Dice, kind: str, where: Literal["centred", "cornered", "anywhere"] = "anywhere") -> list[Group]:
    """One piece against a wall or on it, with whatever usually hangs above."""
    above = (Piece(dice.pick(_ABOVE[kind]), optional=True),) if kind in _ABOVE else ()
    margin = CATALOGUE[kind].size_cm[0] // 2 + (18 if kind == "toilet" else 6)
    clear = (Rect(-margin, 0, margin, 30),) if where != "cornered" or kind == "toilet" else ()
    return [Group((dressed(dice, kind), *above), where, clear)]


def central(kind: str, margin_cm: int = 0) -> list[Group]:
    """One piece in the middle of the room, with clear floor around it."""
    width, depth, _ = CATALOGUE[kind].size_cm
    clear = (Rect(-width // 2, -depth // 2, width // 2, depth // 2).grown(margin_cm),) if margin_cm else ()
    return [Group((Piece(kind, out=0),), "freestanding", clear)]


def row(dice: Dice, *kinds: str) -> Group:
    """Pieces side by side from a corner."""
    pieces, edge = [], 0
    for kind in kinds:
        width = CATALOGUE[kind].size_cm[0]
        pieces.append(dressed(dice, kind, edge + width // 2))
        pieces += [Piece(above, edge + width // 2, optional=True) for above in _ABOVE.get(kind, ())[:1]]
        edge += width
    return Group(tuple(pieces), "cornered")


def kitchen_run(dice: Dice, kinds: Sequence[str], appliances: Sequence[str]) -> Group:
    """A row of kitchen units, with cupboards over the counters and small appliances on them."""
    pieces, spare = [], list(appliances)
    for piece in row(dice, *kinds[:: dice.pick((-1, 1))]).pieces:
        if piece.kind == "counter" and spare:
            piece = replace(piece, carries=(Piece(spare.pop(), out=-8, optional=True),))
        pieces.append(piece)
        if piece.kind in ("counter", "dishwasher"):
            pieces.append(Piece("cabinet", piece.right, optional=True))
    return Group(tuple(pieces), "cornered")


def island(dice: Dice) -> list[Group]:
    top = dressed(dice, "kitchen island", out=0)
    stools = tuple(Piece("stool", right, 62, 2) for right in dice.pick(((-40, 40), (-52, 0, 52))))
    return [
        Group((top, *stools), "freestanding", (Rect(-150, -125, 150, 135),)),
        Group((top,), "freestanding", (Rect(-150, -120, 150, 120),)),
    ]


def bed(dice: Dice, widths_cm: Sequence[int]) -> list[Group]:
    """A bed between two nightstands or, where space is short, beside one."""
    stand, side = dressed(dice, "nightstand"), dice.pick((-1, 1))
    above = (Piece("painting", optional=True),) if dice.chance(0.5) else ()
    flanked, cornered = [], []
    for width in widths_cm:
        half = width // 2
        frame = Piece("bed", size_cm=(width, 208, 104))
        stands = [replace(stand, right=sign * (half + 26)) for sign in (side, -side)]
        aisle = Rect.spanning(0, (side * half, side * (half + 60)), (45, 208))
        if width > 100:
            flanked.append(Group((frame, *stands, *above), "centred", (Rect(-half - 58, 45, half + 58, 208),)))
        cornered.append(Group((frame, stands[0], *above), "cornered", (aisle,)))
    return flanked + cornered


def seating(dice: Dice, room: Rect, screen: Literal["tv", "projector screen"] = "tv") -> list[Group]:
    """A sofa that faces a screen across a coffee table: against the far wall if that is near enough."""
    focus = Piece("tv stand", carries=(Piece("tv"),)) if screen == "tv" else Piece(screen)
    table, end_table, side = dressed(dice, "coffee table"), dressed(dice, "side table"), dice.pick((-1, 1))
    has_rug, chairs = dice.chance(0.75), dice.pick(((), (side,), (side,), (side, -side)))
    groups = []
    for width in (dice.pick((200, 220, 240)), 164):
        for back in [*sorted(span for span in room.sides if 330 <= span <= 470), 350, 310]:
            middle = back - 90 - 40 - 28
            rug = Piece("rug", out=middle, size_cm=(170, 126, 1), carries=(table,))
            pieces = (
                focus,
                Piece("sofa", out=back - 45, turn=2, size_cm=(width, 90, 84)),
                rug if has_rug else replace(table, out=middle),
                replace(end_table, right=-side * (width // 2 + 28), out=back - 26, optional=True),
                *(Piece("armchair", sign * 156, middle - 10, -sign % 4, optional=True) for sign in chairs),
                Piece("floor lamp", side * (width // 2 + 24), back - 22, optional=True),
            )
            groups.append(Group(pieces, "centred", (Rect(-75, 0, 75, back - 90),)))
    return groups


def dining(dice: Dice, most_a_side: int) -> list[Group]:
    """A table with chairs round it and a light above."""
    table = dressed(dice, "dining table", out=0)
    light = Piece(dice.pick(("chandelier", "chandelier", "ceiling light")), out=0)
    groups = []
    for a_side, ends, margin in (
        (3, True, 55),
        (3, False, 55),
        (2, True, 55),
        (2, False, 50),
        (2, False, 10),
        (1, False, 10),
    ):
        if a_side <= most_a_side:
            half = 30 * a_side + 12
            rights = [60 * seat - 30 * (a_side - 1) for seat in range(a_side)]
            chairs = [Piece("chair", right, sign * 70, 1 + sign) for right in rights for sign in (-1, 1)]
            chairs += [Piece("chair", sign * (half + 25), 0, -sign % 4) for sign in (-1, 1) if ends]
            clear = Rect(-half - 49 * ends, -94, half + 49 * ends, 94).grown(margin)
            groups.append(Group((replace(table, size_cm=(2 * half, 90, 76)), *chairs, light), "freestanding", (clear,)))
    return groups


def workplace(dice: Dice, kind: str, seat: str) -> list[Group]:
    """A desk, a piano or a dressing table, with a seat drawn up to it."""
    table = dressed(dice, kind)
    if kind == "desk":
        extra = Piece(dice.pick(("lamp", "books", "photo", "globe")), dice.pick((-48, 48)), -10, optional=True)
        table = replace(table, carries=(Piece(dice.pick(("laptop", "monitor")), optional=True), extra))
    depth, seat_depth = table.size[1], CATALOGUE[seat].size_cm[1]
    above = (Piece("mirror", optional=True),) if kind == "dressing table" else ()
    pieces = (table, Piece(seat, out=depth + 4 + seat_depth // 2, turn=2), *above)
    return [Group(pieces, dice.pick(("cornered", "anywhere")), (Rect(-50, depth, 50, depth + seat_depth + 40),))]


def reading_corner(dice: Dice, seat: str = "armchair") -> list[Group]:
    side = dice.pick((-1, 1))
    companion = dressed(dice, dice.pick(("side table", "floor lamp")), side * 68)
    return [Group((Piece(seat), companion), "cornered"), Group((Piece(seat),), "cornered")]
