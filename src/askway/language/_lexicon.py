"""Everyday English for houses. In each list, `a=b=c` makes b and c other words for a; `_` joins a phrase."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _groups(text: str) -> list[list[str]]:
    return [group.replace("_", " ").split("=") for group in text.split()]


_ROOMS = _groups("""
    bathroom=restroom=washroom=lavatory=bath_room=ensuite=en_suite=powder_room=half_bath=wc=loo=toilet_room=shower_room
    music_room=piano_room  ballroom  bedroom=bed_room=guest_room=hotel_room  nursery=baby_room
    kitchen=kitchenette=kitchen_area
    living_room=livingroom=lounge=family_room=sitting_room=den=living_area=sitting_area=seating_area=tv_room=parlor
    dining_room=dining_area=dinning_room=diningroom=breakfast_room  hallway=hall=corridor=passage=passageway=hall_way
    entryway=foyer=lobby=entrance_hall=entry_way=entry_hall=vestibule=reception  landing=upstairs_hall
    office=study=home_office=workroom  library=reading_room  closet=walk_in_closet=dressing_room=walk_in_wardrobe
    pantry=larder  laundry_room=laundry=utility_room=mudroom=boot_room  garage
    gym=workout_room=exercise_room=fitness_room=home_gym  patio=porch=terrace=deck=veranda=courtyard=outdoor_area
    balcony  garden=yard=backyard=lawn  spa=sauna  game_room=games_room=rec_room=playroom=toy_room=recreation_room
    theater=theatre=cinema=media_room=home_theater  conference_room=meeting_room  classroom  cellar=basement  attic=loft
    church=chapel=cathedral  restaurant=cafe  storeroom=storage_room=store_room=box_room
""")

_THINGS = _groups("""
    stairs=staircase=stairway=stair=stairwell=stair_case=stair_way  railing=rail=banister=bannister=handrail=balustrade
    couch=sofa=settee=sectional=loveseat=love_seat  chair=seat  armchair=arm_chair=recliner=easy_chair  stool=barstool
    bench=pew  ottoman=footstool=pouf=pouffe  lounger=sunbed=chaise  bed  crib=cot  headboard
    nightstand=night_stand=bedside_table=night_table  dresser=chest_of_drawers=chest_of_drawer=bureau  wardrobe=armoire
    cabinet=cupboard=cabinetry  sideboard=buffet=credenza  shelf=shelving=shelving_unit=storage_rack
    bookcase=bookshelf=book_shelf=book_case  table  desk=writing_table  counter=countertop=counter_top=worktop  island
    bar  vanity  drawer  chest=trunk  rack  console  pool_table=billiard_table=snooker_table  piano  organ  guitar
    fireplace=fire_place=hearth=mantel=mantle  chimney  tv=television=telly=flat_screen  screen  monitor=computer_screen
    computer=laptop=pc  printer  projector  speaker=loudspeaker  phone=telephone  clock  radiator=heater  fan
    chandelier=hanging_light  lamp  lantern  sconce  candle  skylight  mirror  rug=carpet=runner
    mat=doormat=bath_mat=bath_rug  picture=painting=artwork=art=photo=photograph=portrait=poster=print  mural  tapestry
    map  sign  plaque  flag  statue=sculpture=bust=figurine  vase=urn  plant=houseplant=planter=pot_plant
    flower=bouquet  tree  cactus  bush=shrub=hedge  wreath  curtain=drape  blind=shutter  pillow=cushion
    blanket=quilt=comforter=duvet=bedspread  towel  sink=basin=washbasin  toilet=commode  bathtub=tub=bath=bath_tub
    shower  faucet=tap  soap  scale  hot_tub=jacuzzi  pool=swimming_pool  fountain  stove=cooker=hob=stovetop=range
    oven  microwave=microwave_oven  hood=range_hood=extractor_fan  fridge=refrigerator  freezer=deep_freeze  dishwasher
    kettle=teakettle  toaster  blender  coffee_maker=coffee_machine  washer=washing_machine
    dryer=tumble_dryer=clothes_dryer  ironing_board  vacuum
    trash_can=trashcan=bin=wastebasket=garbage_can=trash=waste_bin=rubbish_bin=dustbin  basket=hamper  box=crate=carton
    bucket  bottle  bowl=dish  plate  pot=saucepan  pan  cup=mug  teapot  tray  book=stack_of_books  magazine
    clothes=clothing  shoe  hat  coat  bag  suitcase=luggage  toy  teddy_bear=stuffed_animal  umbrella
    ladder=stepladder  easel  globe  whiteboard  chalkboard=blackboard  dartboard  drum=drum_kit  toolbox=tool_kit
    rocking_chair=rocker  bean_bag=beanbag=beanbag_chair  tv_stand=media_console  shoe_rack=shoe_shelf  locker  rope
    coat_rack=coat_stand  clothes_rack=clothes_rail  toy_box=toy_chest  rocking_horse=toy_horse  dollhouse=doll_house
    changing_table=baby_changer  umbrella_stand=umbrella_holder  water_cooler  air_conditioner  shampoo
    treadmill=running_machine  bike=bicycle  weight=dumbbell  equipment  machine  car  boat  grill=barbecue=bbq  hammock
    swing  column=pillar  arch=archway  beam  altar  cross  elevator=lift  gate  fence  pergola  canopy
    partition=divider  pipe  vent  thermostat  extinguisher  alarm  barrel  wine  pedestal  aquarium=fish_tank
    workbench=work_table  boiler=water_heater  toilet_paper  paper_towel  tissue  wallpaper  ocean=sea  mountain  grass
    walkway=path=pathway  driveway  display
""")

# Every room has these, so they tell little without a colour or a material.
_FABRIC = _groups("""
    wall floor=flooring=ground ceiling door=doorway=entrance=opening=threshold window roof
    light=lighting=fixture=light_fixture=ceiling_light=ceiling_lamp
""")

_COLOURS = _groups("""
    white=ivory black grey=gray brown beige=tan=cream red=maroon=burgundy=crimson orange yellow=mustard gold=golden
    green=olive blue=navy=teal=turquoise purple=violet=lavender pink silver dark colorful=colourful
""")

_QUALITIES = _groups("""
    wooden=wood=hardwood=timber=oak=pine=walnut glass metal=metallic=iron=steel=stainless=chrome=brass
    marble granite stone=rock brick concrete tiled=tile leather wicker=rattan=woven ceramic=porcelain plastic
    fabric=cloth=upholstered velvet carpeted striped=stripe=stripy patterned=pattern floral checkered=checked
    round=circular=circle oval square rectangular=rectangle spiral curved arched ornate stained frosted sliding double
    potted framed wrought coffee dining=dinner=dinning grand pendant christmas palm bunk exercise
    wool=woolen=woollen clear=transparent massage
""")

_GROUPS = _ROOMS + _THINGS + _FABRIC + _COLOURS + _QUALITIES
SYNONYMS = {word: group[0] for group in _GROUPS for word in group}
WORDS_FOR = {group[0]: tuple(group) for group in _GROUPS if len(group) > 1}
ROOMS = frozenset(group[0] for group in _ROOMS)
FABRIC = frozenset(group[0] for group in _FABRIC)
THINGS = frozenset(group[0] for group in _THINGS) | FABRIC
COLOURS = frozenset(group[0] for group in _COLOURS)
TRAITS = COLOURS | frozenset(group[0] for group in _QUALITIES)
UNCOUNTED = word_set("stairs clothes equipment wallpaper grass wine soap art artwork carpet shelving")

ROOM_OF = {
    thing: room[0]
    for room in _groups("""
        bathroom=toilet=shower=bathtub=towel=vanity=toilet_paper=soap=faucet
        bedroom=bed=headboard=nightstand=dresser=blanket=crib=wardrobe
        kitchen=stove=oven=fridge=microwave=dishwasher=island=kettle=toaster=paper_towel
        living_room=couch=fireplace=piano=armchair=ottoman  office=desk=computer=printer=monitor
        laundry_room=washer=dryer  closet=clothes=shoe  gym=treadmill=weight  garage=car  game_room=pool_table
        patio=grill=pergola=pool  garden=grass=bush
    """)
    for thing in room[1:]
}
"""The kind of room in which a thing is usually found."""

FURNISHINGS = {
    room[0]: tuple(room[1:])
    for room in _groups("""
        bathroom=toilet=shower=bathtub=sink=towel=mat=vanity  bedroom=bed=nightstand=dresser=wardrobe=alarm+clock
        nursery=crib=changing_table=rocking_chair=teddy_bear  closet=clothes_rack=wardrobe=shoe_rack=clothes=suitcase
        kitchen=stove=oven=fridge=microwave=dishwasher=island=kettle=toaster=counter=hood=kitchen+sink=coffee_maker
        living_room=couch=fireplace=armchair=ottoman=coffee+table=tv=tv_stand=bean_bag  pantry=shelf=freezer=wine+rack
        dining_room=dining+table=sideboard=display+cabinet=chandelier=chair  music_room=piano=guitar=drum=speaker
        office=desk=computer=printer=monitor=office+chair=filing+cabinet=whiteboard  library=bookcase=globe=armchair
        laundry_room=washer=dryer=ironing_board=basket=boiler=coat_rack=bench
        storeroom=shelf=box=vacuum=ladder=suitcase
        gym=treadmill=weight=exercise+bike=weight+bench=yoga+mat  garage=car=bike=workbench=toolbox=ladder
        game_room=pool_table=dartboard=toy_box=rocking_horse=dollhouse=bean_bag  theater=screen=projector=speaker
        entryway=coat_rack=shoe_rack=umbrella_stand=console+table  hallway=console+table=railing  landing=railing
    """)
}
"""What each kind of room tends to hold. It is wider than `ROOM_OF`, for when things are named without mistakes."""

FUNCTION_WORDS = word_set("""
    a an the this that these those there here it its i me my mine you your we our us they them their he she his her
    am is are was were be been being have has had do does did can could will would should shall may might must and
    or but so if whether when where what which who how why while as than then also too very just only still yet not
    no nor none never nothing neither without yes yeah yep yup nope ok okay hi hello hey please thanks thank sorry
    well oh ah um great good sure alright of in on at to from with by for about into onto out off up down over under
    above below through across along around past passed between beside behind near nearby next towards toward until
    till before after inside outside against opposite beyond within away back front ahead left right straight side
    middle center centre top bottom end corner edge one two three four five six seven eight nine ten first second
    third last some any many much more most few several couple pair lot lots other another each every both all same
    else again once now currently maybe probably really quite kind sort type like look looks looking looked see
    seeing seen saw spot notice think guess seem seems appear appears know tell told let ask asked say said describe
    find found get got go going goes gone went walk walking walked move moving moved head heading turn turning
    turned take taking make making continue proceed keep follow enter entering exit exiting leave leaving pass
    passing stop stopping wait stand standing stood face facing reach come came climb veer bear sit sits sitting
    hang hangs hanging hung mounted shown placed leading leads lead shining flying attached covered contains contain
    located close view room rooms area space house home building place way ways thing things something anything
    stuff piece part set bit little small large big huge long tall short wide narrow directly immediately slightly
    exactly almost colored coloured color colour shaped shape goal target destination step steps metre metres meter
    meters feet foot upstairs downstairs flight far farthest furthest further nearest closest open closed use using
    degree degrees immediate base start starting stepping halfway midway direction main stay staying though travel
    rest empty level hand reaching reached need sharp keeping fourth fifth following upward upwards downward
    downwards soon via quick finish even half either continuing entered alongside beginning begin prior arrive upon
    underneath length section visible waiting hit position locate approach adjacent yourself getting climbing ascend
    descend number point distance parallel nd rd th
    carry
""")
