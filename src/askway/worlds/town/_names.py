"""What streets and shops are called."""

from collections.abc import Iterator
from itertools import product

from askway.worlds._dice import Dice

SHOP_KINDS = {
    "cafe": ("Cafe", "Coffee"),
    "bakery": ("Bakery", "Bakehouse"),
    "restaurant": ("Kitchen", "Diner", "Grill"),
    "pizzeria": ("Pizza",),
    "pharmacy": ("Pharmacy",),
    "bookshop": ("Books",),
    "florist": ("Flowers",),
    "grocery": ("Grocer", "Market"),
    "bank": ("Bank",),
    "barber": ("Barber",),
    "hardware shop": ("Hardware",),
    "clothes shop": ("Clothing", "Boutique"),
    "shoe shop": ("Shoes",),
    "toy shop": ("Toys",),
    "laundry": ("Laundry",),
    "hotel": ("Hotel",),
    "gym": ("Gym",),
    "optician": ("Opticians",),
}
"""Each kind of shop, with the words in which its name may end."""

_SHOP_WORDS = """Acorn Amber Anchor Apollo Atlas Aurora Badger Beacon Bluebell Bramble Cameo Canary Clover Cobalt Comet
Copper Coral Cricket Crown Daisy Dolphin Ember Falcon Fern Fox Galaxy Garnet Ginger Harvest Heron Honey Indigo Ivory
Jade Juniper Kestrel Kite Lantern Lark Lemon Lotus Magpie Mango Marble Meteor Mint Nova Olive Onyx Orbit Otter Pearl
Pebble Pepper Piper Plum Poppy Puffin Quartz Raven Robin Ruby Saffron Sparrow Summit Swan Thistle Tiger Topaz Tulip
Velvet Violet Walrus Wren Zebra Zenith"""
_STREET_WORDS = """Abbey Alder Ash Aspen Beech Birch Bridge Brook Canal Castle Cedar Chapel Cherry Chestnut Cooper Dock
Elm Ferry Forge Garden Granary Harbour Hawthorn Hazel Holly King Larch Laurel Linden Maple Mason Meadow Mill Oak Orchard
Pine Poplar Potter Priory Quarry Queen River Rowan Spring Spruce Station Tanner Tower Vine Walnut Weaver Willow"""
_STREET_ENDINGS = ("Street", "Road", "Avenue", "Lane")


def street_names(dice: Dice) -> Iterator[str]:
    """No first word comes twice until all have been used."""
    words = dice.shuffled(_STREET_WORDS.split())
    shifts = [dice.between(0, len(_STREET_ENDINGS) - 1) for _ in words]
    for turn in range(len(_STREET_ENDINGS)):
        for word, shift in zip(words, shifts, strict=True):
            yield f"{word} {_STREET_ENDINGS[(shift + turn) % len(_STREET_ENDINGS)]}"


def shop_names(dice: Dice) -> Iterator[tuple[str, str]]:
    """Names, each with its kind of shop. The kinds come round evenly, and no name comes twice."""
    words, kinds = dice.shuffled(_SHOP_WORDS.split()), dice.shuffled(SHOP_KINDS)
    for turn, (number, word) in product(range(len(kinds)), enumerate(words)):
        kind = kinds[(number + turn) % len(kinds)]
        yield f"{word} {dice.pick(SHOP_KINDS[kind])}", kind
