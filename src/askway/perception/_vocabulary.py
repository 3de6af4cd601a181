"""What is looked for when nothing more is asked. The lexicon of `askway.language` knows every one of these."""


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.replace("_", " ") for word in text.split())


ROOMS = _words("""
    living_room dining_room kitchen bedroom nursery bathroom hallway office library music_room gym game_room playroom
    home_theater walk-in_closet laundry_room pantry storage_room garage patio garden
""")

THINGS = _words("""
    door window stairs railing fireplace radiator
    sofa armchair chair office_chair rocking_chair stool bench ottoman bean_bag
    dining_table coffee_table side_table console_table desk pool_table workbench
    bed crib nightstand dresser wardrobe clothes_rack coat_rack shoe_rack
    bookcase shelf cabinet sideboard filing_cabinet tv_stand wine_rack
    counter kitchen_island sink stove range_hood fridge dishwasher microwave toaster kettle coffee_maker pot bowl
    toilet bathtub shower towel mirror washing_machine ironing_board water_heater vacuum_cleaner
    tv monitor laptop printer speaker projector_screen whiteboard piano guitar drum_kit dartboard
    treadmill exercise_bike weight_bench car bicycle ladder toolbox
    lamp floor_lamp ceiling_light chandelier ceiling_fan
    picture clock rug plant flowers vase statue candle globe books pillow
    basket box suitcase trash_can teddy_bear rocking_horse dollhouse
""")
