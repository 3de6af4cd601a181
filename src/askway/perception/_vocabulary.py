"""What is looked for when nothing more is asked. The lexicon of `askway.language` knows every one of these."""

from collections.abc import Sequence
from itertools import accumulate


def _groups(text: str) -> list[list[str]]:
    """`a=b=c` has a model asked for b and c, and the better match called a. `_` joins a phrase."""
    return [group.replace("_", " ").split("=") for group in text.split()]


_ROOMS = _groups("""
    living_room dining_room kitchen bedroom nursery bathroom hallway office=office=home_office
    library=library=home_library music_room gym=gym=home_gym game_room playroom home_theater walk-in_closet
    laundry_room mudroom pantry storage_room garage patio garden
""")

# Rare things, such as a pool table, would take the place of common ones, so they are looked for only when wanted.
_THINGS = _groups("""
    door=door=doorway=door_frame window stairs=stairs=staircase railing fireplace radiator
    sofa=sofa=couch armchair chair office_chair stool bench ottoman bean_bag
    table dining_table coffee_table console_table desk
    bed crib nightstand dresser wardrobe clothes_rack coat_rack shoe_rack
    bookcase shelf=shelving_unit cabinet filing_cabinet tv_stand wine_rack
    counter=kitchen_counter kitchen_island sink stove range_hood fridge=fridge=refrigerator dishwasher microwave
    toaster kettle coffee_maker bowl
    toilet bathtub shower=shower=shower_stall towel mirror washing_machine ironing_board water_heater vacuum_cleaner
    tv=tv=television monitor=computer_monitor laptop printer speaker projector_screen whiteboard piano guitar drum_kit
    treadmill exercise_bike car bicycle ladder
    lamp=lamp=table_lamp floor_lamp ceiling_light chandelier ceiling_fan
    picture=picture=painting=poster=picture_frame clock=clock=wall_clock rug plant=plant=houseplant flowers vase statue
    candle globe books=stack_of_books basket box=cardboard_box suitcase trash_can teddy_bear
""")

ROOMS = tuple(group[0] for group in _ROOMS)
THINGS = tuple(group[0] for group in _THINGS)

_PHRASES = {name: tuple(phrases) for name, *phrases in _ROOMS + _THINGS if phrases}


def phrased(names: Sequence[str]) -> tuple[list[str], list[int]]:
    """All the phrases to ask a model for, and where those of each name begin."""
    groups = [_PHRASES.get(name, (name,)) for name in names]
    return [phrase for group in groups for phrase in group], [0, *accumulate(map(len, groups[:-1]))]
