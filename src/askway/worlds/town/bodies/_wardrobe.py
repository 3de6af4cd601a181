"""The English words for garments, and what each puts on a body."""

from typing import NamedTuple


class Piece(NamedTuple):
    """`place` is a field of `Outfit`, and `colour` the usual one. See `Garment` for the rest."""

    place: str
    cut: str
    colour: str
    length: float = 0.0
    sleeves: float = 0.0


def _top(colour: str, sleeves: float = 1.0, cut: str = "plain") -> Piece:
    return Piece("top", cut, colour, sleeves=sleeves)


def _coat(colour: str, length: float = 0.05, cut: str = "open") -> Piece:
    return Piece("coat", cut, colour, length, 1.0)


def _trousers(colour: str, length: float = 1.0, cut: str = "trousers") -> Piece:
    return Piece("bottom", cut, colour, length)


def _skirt(colour: str, length: float = 0.5) -> Piece:
    return Piece("bottom", "skirt", colour, length)


_SINGLE = {
    "t shirt, tshirt, tee shirt, tee, top, jersey, football shirt": _top("grey", 0.3),
    "tank top, vest top, vest, camisole, singlet, crop top": _top("white", 0.0),
    "shirt, dress shirt, oxford shirt, blouse, button down": _top("white", cut="collared"),
    "polo, polo shirt, hawaiian shirt": _top("teal", 0.3, "collared"),
    "jumper, sweater, pullover, sweatshirt, knitwear, fleece": _top("green"),
    "turtleneck, roll neck, polo neck": _top("black", cut="high"),
    "hoodie, hoody, hooded top": _top("grey", cut="hooded"),
    "jacket, bomber, windbreaker, windcheater, overshirt": _coat("olive", 0.0),
    "blazer, suit jacket, sports coat, sport coat, dinner jacket": _coat("navy", cut="tailored"),
    "cardigan, shrug": _coat("beige"),
    "coat, peacoat, pea coat, duffle coat, duffel coat": _coat("camel", 0.35, "tailored"),
    "overcoat, trench, trench coat, trenchcoat, greatcoat, mac, mackintosh": _coat("beige", 0.55, "tailored"),
    "lab coat, laboratory coat, doctor coat": _coat("white", 0.5, "tailored"),
    "raincoat, rain coat, rain jacket, cagoule, poncho": _coat("yellow", 0.3, "hooded"),
    "parka, anorak, puffer, puffer jacket": _coat("olive", 0.15, "hooded"),
    "tunic, kurta, kameez, smock, dashiki": _coat("cream", 0.35, "closed"),
    "cloak, cape": _coat("black", 0.7, "closed"),
    "chef jacket": _coat("white", cut="closed"),
    "waistcoat, gilet, body warmer, bodywarmer, sweater vest": Piece("vest", "plain", "charcoal"),
    "hi vis vest, hi vis, safety vest, tabard, bib": Piece("vest", "reflective", "neon"),
    "apron, pinafore, pinny": Piece("apron", "plain", "white"),
    "trousers, pants, slacks, dress pants, suit trousers, bottoms, salwar, shalwar": _trousers("charcoal"),
    "jeans, denims": _trousers("denim"),
    "chinos, khakis, cords, corduroys, cargos": _trousers("khaki"),
    "joggers, sweatpants, tracksuit bottoms, track pants": _trousers("grey"),
    "leggings, tights, yoga pants": _trousers("black", cut="tight"),
    "shorts, bermudas": _trousers("khaki", 0.4),
    "capris, culottes, breeches": _trousers("beige", 0.72),
    "skirt, kilt": _skirt("navy"),
    "miniskirt": _skirt("black", 0.3),
    "sarong, lungi": _skirt("orange", 0.9),
    "shoes, dress shoes, loafers, brogues, oxfords, flats, pumps, heels, clogs": Piece("shoes", "plain", "black"),
    "trainers, sneakers, running shoes, plimsolls, tennis shoes": Piece("shoes", "soled", "white"),
    "boots": Piece("shoes", "plain", "brown", 0.35),
    "wellies, wellingtons, wellington boots, rubber boots, rain boots": Piece("shoes", "plain", "green", 0.75),
    "sandals, flip flops, slippers, espadrilles": Piece("shoes", "open", "tan"),
    "tie, necktie, cravat": Piece("neck", "tie", "burgundy"),
    "bow tie, bowtie": Piece("neck", "bow", "black"),
    "lanyard": Piece("neck", "tie", "blue"),
    "scarf, shawl, muffler, neckerchief, snood, dupatta": Piece("neck", "scarf", "red"),
    "gloves, mittens": Piece("gloves", "plain", "black"),
    "hat, fedora, trilby, bowler, bowler hat, bucket hat": Piece("hat", "brimmed", "brown"),
    "sun hat, sunhat, straw hat, panama, panama hat, cowboy hat, sombrero": Piece("hat", "wide", "straw"),
    "cap, baseball hat, peaked cap, visor": Piece("hat", "cap", "navy"),
    "beret, flat cap": Piece("hat", "beret", "charcoal"),
    "beanie, woolly hat, wool hat, woollen hat, knitted hat, bobble hat, bandana": Piece("hat", "beanie", "red"),
    "hard hat, hardhat, helmet": Piece("hat", "helmet", "yellow"),
    "chef hat, toque": Piece("hat", "toque", "white"),
    "top hat": Piece("hat", "tall", "black"),
    "headscarf, head scarf, hijab, veil": Piece("hat", "headscarf", "teal"),
    "turban, head wrap, headwrap": Piece("hat", "turban", "navy"),
    "glasses, spectacles, specs, eyeglasses, goggles": Piece("glasses", "clear", "black"),
    "sunglasses, sun glasses, shades, dark glasses": Piece("glasses", "dark", "black"),
    "backpack, rucksack, knapsack, school bag, schoolbag": Piece("bag", "back", "blue"),
    "bag, handbag, satchel, purse, tote, postbag, mailbag": Piece("bag", "shoulder", "brown"),
    "briefcase, suitcase, toolbox, shopping bag, carrier bag, basket": Piece("bag", "hand", "brown"),
}
_SETS = {
    "suit, trouser suit, pantsuit": (_coat("charcoal", cut="tailored"), _trousers("charcoal")),
    "skirt suit": (_coat("navy", cut="tailored"), _skirt("navy")),
    "tuxedo, tux": (_coat("black", cut="tailored"), _trousers("black")),
    "dress, frock, shirt dress": (_top("blue", 0.3), _skirt("blue", 0.55)),
    "sundress, summer dress, sun dress": (_top("yellow", 0.0), _skirt("yellow")),
    "gown, sari, saree, qipao": (_top("crimson", 0.3), _skirt("crimson", 0.95)),
    "robe, kimono, kaftan, caftan, abaya, thobe, cassock, hanbok": (_top("indigo"), _skirt("indigo", 0.95)),
    "overalls, coveralls, boiler suit, boilersuit, jumpsuit": (_top("blue", cut="collared"), _trousers("blue")),
    "dungarees, bib overalls": (Piece("apron", "bib", "denim"), _trousers("denim")),
    "uniform, fatigues": (_top("navy", cut="collared"), _trousers("navy")),
    "scrubs": (_top("teal", 0.3), _trousers("teal")),
    "tracksuit, track suit, pyjamas, pajamas, sportswear": (_top("blue"), _trousers("blue")),
    "whites, chef whites": (_coat("white", cut="closed"), _trousers("white")),
    "hi vis jacket, hi vis coat": (_coat("neon", cut="closed"), Piece("vest", "reflective", "neon")),
}

PIECES: dict[str, tuple[Piece, ...]] = {
    **{name: (piece,) for names, piece in _SINGLE.items() for name in names.split(", ")},
    **{name: pieces for names, pieces in _SETS.items() for name in names.split(", ")},
}
"""What each name of a garment stands for."""

GOES_WITH = {"chef whites": "chef hat", "tuxedo": "bow tie", "tux": "bow tie"}
"""What is worn as well, unless the text fills that place otherwise."""
