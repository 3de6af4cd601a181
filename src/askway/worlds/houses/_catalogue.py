"""The kinds of object: their other name, size, place and finishes."""

from typing import NamedTuple

_BRIGHT = "blue green red yellow orange pink purple white"

FINISHES = {
    name: (material, colours.split())
    for name, material, colours in (
        ("wood", "wooden", "brown brown brown black white beige grey"),
        ("paint", "wooden", "white white grey blue green black beige"),
        ("cloth", "fabric", "grey grey blue blue green beige red yellow white purple orange pink"),
        ("velvet", "velvet", "green blue red purple pink"),
        ("leather", "leather", "black brown brown white red"),
        ("wool", "wool", "grey blue red beige green white orange"),
        ("metal", "metal", "black silver white gold"),
        ("steel", "metal", "silver silver white black"),
        ("enamel", "metal", "red blue black green white grey yellow"),
        ("china", "ceramic", "white white white white beige"),
        ("pottery", "ceramic", _BRIGHT + " black"),
        ("glass", "glass", "clear"),
        ("mirror", "glass", "silver gold black white"),
        ("marble", "marble", "white black grey"),
        ("brick", "brick", "red white"),
        ("plastic", "plastic", _BRIGHT),
        ("gadget", "plastic", "black black white grey silver"),
        ("wicker", "wicker", "beige brown white"),
        ("canvas", "canvas", _BRIGHT),
        ("paper", "paper", _BRIGHT),
        ("card", "cardboard", "brown white"),
        ("baize", "wooden", "green green blue red"),
        ("rubber", "rubber", "black blue purple green"),
        ("plush", "fabric", "brown beige white pink"),
        ("leaves", "leafy", "green"),
        ("blooms", "leafy", "red yellow white pink purple orange"),
        ("wax", "wax", "white red beige"),
        ("atlas", "plastic", "blue beige"),
        ("screen", "plastic", "white"),
    )
}
"""A material and the colours that it comes in, repeated to weight them."""

# Centimetres. `at` is the height at which a thing hangs on a wall; `front` is the clear floor that it needs.
_TABLE = """
kind              | other word        | width depth height | at      | front | finishes
sofa              | couch             | 210  90  84        | floor   |   0   | cloth cloth leather velvet
armchair          | easy chair        |  80  80  86        | floor   |  50   | cloth leather velvet
rocking chair     | rocker            |  64  86 100        | floor   |  50   | wood wicker
bean bag          | beanbag chair     |  80  80  60        | floor   |  30   | cloth leather
ottoman           | footstool         |  50  50  42        | floor   |   0   | cloth leather velvet
chair             |                   |  44  48  88        | floor   |   0   | wood wood cloth leather
office chair      | desk chair        |  58  58 104        | floor   |   0   | leather cloth
stool             | bar stool         |  38  38  70        | floor   |   0   | wood metal leather
bench             |                   | 110  38  46        | floor   |  50   | wood cloth leather
coffee table      | low table         | 110  56  42        | floor   |   0   | wood wood glass marble
side table        | end table         |  44  44  54        | floor   |   0   | wood glass metal marble
dining table      | dinner table      | 160  90  76        | floor   |   0   | wood wood wood glass marble
console table     | hall table        | 110  34  80        | floor   |  80   | wood glass marble
desk              | writing table     | 130  64  74        | floor   |   0   | wood wood metal glass
tv stand          | media console     | 150  42  48        | floor   |   0   | wood
bookcase          | bookshelf         |  90  32 196        | floor   |  70   | wood
sideboard         | buffet            | 150  44  84        | floor   |  70   | wood paint
display cabinet   | china cabinet     |  96  40 186        | floor   |  70   | wood paint
filing cabinet    | file cabinet      |  42  56 104        | floor   |  60   | steel
shelving unit     | storage rack      |  90  36 184        | floor   |  60   | steel wood
shoe rack         | shoe shelf        |  76  30  52        | floor   |  70   | wood metal
coat rack         | coat stand        |  40  40 178        | floor   |   0   | wood metal
bed               |                   | 160 208 104        | floor   |  60   | cloth cloth cloth velvet wood
crib              | cot               | 136  72  88        | floor   |  70   | paint wood
nightstand        | bedside table     |  44  40  54        | floor   |   0   | wood
wardrobe          | armoire           | 120  58 204        | floor   |  70   | wood paint
dresser           | chest of drawers  | 110  46  84        | floor   |  70   | wood paint
dressing table    | makeup table      |  96  44  76        | floor   |   0   | wood paint
changing table    | baby changer      |  84  56  88        | floor   |  70   | paint
clothes rack      | clothes rail      | 100  48 168        | floor   |  60   | metal
toy box           | toy chest         |  76  42  46        | floor   |  50   | plastic paint
rocking horse     | toy horse         |  32  80  62        | floor   |   0   | wood
dollhouse         | doll house        |  70  34  78        | floor   |  50   | plastic paint
counter           | countertop        |  60  60  90        | floor   |  90   | paint
kitchen island    | island            | 160  80  90        | floor   |   0   | marble paint wood
kitchen sink      |                   |  80  60  90        | floor   |  90   | steel china
stove             | cooker            |  60  60  90        | floor   |  90   | steel
fridge            | refrigerator      |  74  68 184        | floor   |  90   | steel
dishwasher        |                   |  60  60  90        | floor   |  90   | steel
freezer           | deep freeze       | 100  62  86        | floor   |  60   | steel
wine rack         | bottle rack       |  56  30  96        | floor   |  60   | wood metal
trash can         | bin               |  30  30  52        | floor   |   0   | steel gadget
toilet            |                   |  40  68  78        | floor   |  60   | china
sink              | washbasin         |  56  42  86        | floor   |  60   | china china marble
bathtub           | tub               | 168  74  58        | floor   |  60   | china
shower            | shower stall      |  88  88 204        | floor   |  60   | glass
laundry basket    | hamper            |  42  36  58        | floor   |   0   | wicker plastic
washing machine   | washer            |  60  60  86        | floor   |  70   | steel
dryer             | tumble dryer      |  60  60  86        | floor   |  70   | steel
ironing board     |                   | 120  36  88        | floor   |  60   | cloth
water heater      | boiler            |  54  54 150        | floor   |  40   | steel
vacuum cleaner    | vacuum            |  30  30 110        | floor   |   0   | plastic gadget
fireplace         | hearth            | 140  40 114        | floor   |  90   | brick marble
piano             |                   | 148  60 122        | floor   |   0   | wood
guitar            |                   |  38  30 104        | floor   |  30   | wood
drum kit          | drums             | 140 120 110        | floor   |  50   | enamel
speaker           | loudspeaker       |  24  28  98        | floor   |   0   | gadget wood
pool table        | billiard table    | 224 124  80        | floor   |   0   | baize
treadmill         | running machine   |  80 180 138        | floor   |  50   | gadget
exercise bike     | stationary bike   |  54 110 124        | floor   |  40   | gadget enamel
weight bench      | workout bench     |  56 126  48        | floor   |  50   | leather
yoga mat          | exercise mat      | 180  62   1        | floor   |   0   | rubber
car               |                   | 178 430 146        | floor   |   0   | enamel
bicycle           | bike              | 172  50 102        | floor   |   0   | enamel
workbench         | work table        | 150  60  90        | floor   |  70   | wood
ladder            | stepladder        |  46  20 176        | floor   |   0   | steel
box               | carton            |  50  40  40        | floor   |   0   | card
suitcase          | luggage           |  46  28  70        | floor   |   0   | plastic leather
umbrella stand    | umbrella holder   |  24  24  56        | floor   |   0   | metal pottery
grandfather clock | tall clock        |  48  30 198        | floor   |  60   | wood
statue            | sculpture         |  40  40 136        | floor   |  40   | marble metal
floor lamp        | standing lamp     |  36  36 160        | floor   |   0   | metal
plant             | houseplant        |  46  46 124        | floor   |   0   | leaves
rug               | carpet            | 200 140   1        | floor   |   0   | wool
bath mat          | bath rug          |  70  46   1        | floor   |   0   | cloth
painting          | picture           |  80   4  60        | 130     |  40   | canvas
poster            | print             |  50   2  70        | 120     |  40   | paper
mirror            |                   |  54   4  76        | 112     |  40   | mirror
clock             | wall clock        |  32   6  32        | 172     |  40   | wood metal plastic
shelf             | wall shelf        |  80  22   4        | 140     |  30   | wood glass
cabinet           | cupboard          |  60  34  70        | 146     |   0   | paint
range hood        | extractor fan     |  60  48  56        | 160     |   0   | steel
towel             |                   |  50   8  66        |  70     |  40   | cloth
radiator          | heater            |  90  10  58        |  16     |  30   | steel
dartboard         |                   |  46   4  46        | 150     |  90   | wood
whiteboard        |                   | 110   4  80        | 104     |  60   | screen
projector screen  | movie screen      | 220   8 126        |  80     |   0   | screen
ceiling light     | ceiling lamp      |  36  36  12        | ceiling |   0   | metal glass
chandelier        | hanging light     |  60  60  56        | ceiling |   0   | metal glass
ceiling fan       | fan               | 110 110  34        | ceiling |   0   | wood metal
tv                | television        | 122  20  76        | object  |   0   | gadget
lamp              | table lamp        |  26  26  46        | object  |   0   | pottery metal
vase              |                   |  18  18  32        | object  |   0   | pottery pottery glass
flowers           | bouquet           |  26  26  42        | object  |   0   | blooms
books             | stack of books    |  22  16  12        | object  |   0   | paper
photo             | photograph        |  18   8  22        | object  |   0   | wood metal
candle            |                   |   8   8  20        | object  |   0   | wax
bowl              | dish              |  28  28  10        | object  |   0   | pottery wood glass
pillow            | cushion           |  44  28  14        | object  |   0   | cloth velvet
teddy bear        | stuffed animal    |  26  22  34        | object  |   0   | plush
alarm clock       |                   |  12   8  10        | object  |   0   | gadget plastic
laptop            | notebook computer |  34  24  22        | object  |   0   | gadget
monitor           | computer screen   |  56  18  42        | object  |   0   | gadget
printer           |                   |  40  36  22        | object  |   0   | gadget
globe             |                   |  30  30  42        | object  |   0   | atlas
microwave         | microwave oven    |  48  36  28        | object  |   0   | steel
toaster           |                   |  28  18  20        | object  |   0   | steel enamel
kettle            | teakettle         |  20  16  24        | object  |   0   | steel enamel
coffee maker      | coffee machine    |  22  30  36        | object  |   0   | gadget steel
pot               | saucepan          |  24  24  16        | object  |   0   | steel enamel
basket            |                   |  32  26  20        | object  |   0   | wicker
toolbox           | tool kit          |  46  22  22        | object  |   0   | enamel
"""


class ObjectKind(NamedTuple):
    other_word: str
    size_cm: tuple[int, int, int]
    at: str
    front_cm: int
    finishes: tuple[str, ...]


def _read(line: str) -> tuple[str, ObjectKind]:
    kind, other_word, size, at, front, finishes = (cell.strip() for cell in line.split("|"))
    width, depth, height = map(int, size.split())
    return kind, ObjectKind(other_word or kind, (width, depth, height), at, int(front), tuple(finishes.split()))


CATALOGUE = dict(map(_read, _TABLE.strip().splitlines()[1:]))

OBJECT_KINDS = tuple(CATALOGUE)
"""Every `HouseObject.kind` of a house as it is generated."""
