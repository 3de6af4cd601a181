"""Kinds of object: which names mean the same, and which things are found together."""

from functools import cache, lru_cache

from askway.language._lexicon import SYNONYMS


def names_in(text: str) -> tuple[str, ...]:
    """The words of a table, in which `_` joins a phrase."""
    return tuple(word.replace("_", " ") for word in text.split())


def _table(text: str) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    rows = (row.partition(":") for row in text.split(";") if row.strip())
    return [(names_in(left), names_in(right)) for left, _, right in rows]


_TAKES_IN = {
    broad: narrow
    for (broad,), narrow in _table("""
        chair: armchair;  table: desk;  picture: painting poster photo;  cabinet: sideboard;  counter: kitchen_island;
        chest_of_drawers: dresser nightstand;  gym_equipment: treadmill exercise_bike weight_bench dumbbell;
        seating: bench;  clothes: clothes_rack;  book: books;  computer: laptop;  shelving_unit: bookcase;
        side_table: nightstand;  towel: hand_towel
    """)
}
# Directions use these loosely, but someone who asks for a mug does not want a cup.
_EXACT = frozenset(names_in("cup mug laptop painting poster photo shelf shelving_unit door flowers basket"))
_NOT_WHAT_THEY_END_IN = frozenset(
    names_in("""
        dog_bed pet_bed cat_bed flower_bed baby_monitor pool_table changing_table wheel_chair weight_bench toy_box
        tissue_box floor_lamp wine_bottle soap_bottle spray_bottle butter_knife hand_towel laundry_basket exercise_bike
        alarm_clock yoga_mat water_heater
    """)
)

_HAUNTS = _table("""
    bathroom: toilet sink bathtub shower towel hand_towel bath_mat toilet_paper plunger soap_bar soap_bottle mirror
        tissue_box scrub_brush laundry_basket trash_can;
    bedroom: bed nightstand wardrobe dresser dressing_table alarm_clock pillow lamp watch cell_phone teddy_bear tv
        tissue_box laundry_basket safe mirror;
    nursery: crib changing_table rocking_chair teddy_bear toy_box rocking_horse dollhouse;
    kitchen: counter kitchen_island kitchen_sink stove fridge dishwasher range_hood microwave toaster kettle stool pot
        coffee_maker trash_can garbage_bag frying_pan knife ladle spatula mug bottle paper_towel_roll aluminum_foil
        bread lettuce apple tomato potato egg sponge soap_bottle cloth salt_shaker pepper_shaker wine_bottle bowl cart;
    dining_room: dining_table chair sideboard display_cabinet chandelier plate fork spoon butter_knife cup wine_bottle
        candle vase salt_shaker pepper_shaker bowl;
    living_room: sofa armchair coffee_table side_table tv tv_stand fireplace ottoman floor_lamp bean_bag plant lamp
        remote_control newspaper cd speaker dog_bed statue bookcase pillow cell_phone piano;
    office: desk office_chair monitor laptop desktop_computer printer filing_cabinet bookcase books pen pencil globe
        whiteboard safe lamp credit_card cell_phone cd;
    laundry_room: washing_machine dryer ironing_board laundry_basket water_heater spray_bottle vacuum_cleaner cloth
        scrub_brush;
    garage: car bicycle workbench ladder toolbox shelving_unit box vacuum_cleaner watering_can basketball
        baseball_bat tennis_racket cart garbage_bag;
    gym: treadmill exercise_bike weight_bench yoga_mat dumbbell basketball tennis_racket;
    entryway: coat_rack shoe_rack umbrella_stand console_table bench boots keys
""")

# A small thing is detected only from close by, so it is looked for on or beside a large one.
_PERCHES = _table("""
    counter kitchen_island dishwasher stove kitchen_sink: knife ladle spatula mug bottle paper_towel_roll bread apple
        aluminum_foil lettuce tomato potato egg sponge soap_bottle cloth salt_shaker pepper_shaker wine_bottle pot
        frying_pan kettle toaster spray_bottle scrub_brush bowl coffee_maker;
    dining_table: plate fork spoon butter_knife cup salt_shaker pepper_shaker wine_bottle bread apple bowl candle;
    coffee_table side_table: remote_control cell_phone newspaper cup mug tissue_box cd plate fork spoon butter_knife
        keys watch credit_card candle pen pencil books;
    nightstand dressing_table dresser: alarm_clock cell_phone watch tissue_box keys credit_card;
    desk: pen pencil cell_phone credit_card cd mug keys laptop;  console_table sideboard: keys cup credit_card;
    sink bathtub: soap_bar soap_bottle sponge scrub_brush hand_towel;  toilet: toilet_paper plunger;
    washing_machine dryer: spray_bottle cloth scrub_brush;  tv_stand: cd remote_control;  shoe_rack: boots;
    plant: watering_can
""")


# Stricter than `SYNONYMS`, by which a hamper is any basket: these name one and the same kind of object.
_ALSO_CALLED = {
    other: usual
    for (usual,), others in _table("""
        bathtub: tub;  bicycle: bike;  bookcase: bookshelf;  cabinet: cupboard;  cell_phone: phone smartphone;
        coffee_maker: coffee_machine;  counter: countertop;  crib: cot;  fridge: refrigerator;  keys: key;
        laundry_basket: hamper;  microwave: microwave_oven;  nightstand: bedside_table;  office_chair: desk_chair;
        ottoman: footstool;  pillow: cushion;  plant: houseplant;  remote_control: remote;  side_table: end_table;
        sofa: couch;  statue: sculpture;  trash_can: bin garbage_can;  tv: television;  vacuum_cleaner: vacuum;
        washing_machine: washer
    """)
    for other in others
}
_KNOWN = {name for _, names in (*_HAUNTS, *_PERCHES) for name in names} | {*_TAKES_IN, *_NOT_WHAT_THEY_END_IN, *_EXACT}
_KNOWN |= {*_ALSO_CALLED.values(), *names_in("radiator grandfather_clock clock rug freezer wine_rack")}


def is_known(name: str) -> bool:
    return name in _KNOWN


def usual_name(name: str) -> str:
    """ "chair" for "red chairs", "cup" for "cup of coffee" and "plant" for "potted plant". An unknown name stays."""
    words = name.partition(" of ")[0].split()
    for ending in (name, *(" ".join(words[first:]) for first in range(len(words)))):
        for form in (ending, ending.removesuffix("s"), ending.removesuffix("es")):
            if is_known(usual := _ALSO_CALLED.get(form, form)):
                return usual
    return name


@lru_cache(maxsize=65536)
def is_kind(name: str, kind: str) -> bool:
    """Whether what a detector calls `name` would do for someone who asks for `kind`, as an "old sofa" for a "couch"."""
    words, kind = name.lower().replace("_", " ").split(), _ALSO_CALLED.get(kind, kind)
    for first in range(len(words)):
        ending = " ".join(words[first:])
        ending = _ALSO_CALLED.get(ending, ending)
        if ending == kind or ending in _TAKES_IN.get(kind, ()):
            return True
        are_apart = ending in _EXACT or kind in _EXACT or (is_known(ending) and is_known(kind))
        if not are_apart and SYNONYMS.get(ending, ending) == SYNONYMS.get(kind, kind):
            return True
        if ending in _NOT_WHAT_THEY_END_IN:
            break
    return False


@lru_cache(maxsize=65536)
def kinship(name: str, kind: str) -> float | None:
    """From 0 to 1, how strongly a thing suggests that `kind` is in the same room. None if either could be anywhere."""
    homes, wanted = _homes(name), _homes(kind)
    return len(homes & wanted) / len(homes) if homes and wanted else None


@lru_cache(maxsize=65536)
def is_perch(name: str, kind: str) -> bool:
    """Whether `kind` is a small thing that is usually on or beside a thing of this name."""
    return any(kind in small and any(is_kind(name, each) for each in large) for large, small in _PERCHES)


@cache
def _homes(name: str) -> frozenset[tuple[str, ...]]:
    listed = [room for room, things in _HAUNTS if name in things]
    return frozenset(listed or (room for room, things in _HAUNTS if any(is_kind(name, each) for each in things)))
