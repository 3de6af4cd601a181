"""Which models of a Sweet Home 3D library may stand for each kind of object."""

import re
from typing import NamedTuple

from askway.formats import LibraryPiece

# `names` is a pattern for the whole of a model's English name, and `category` one for part of its category. A model is
# taken to suit the listed `materials`, or where there are none, any but glass. `keeps` is what a repaint leaves alone:
# the dark part, such as a screen or tyres, a lamp's shade, or all of it.
_TABLE = r"""
kind            ; names                                             ; category       ; materials     ; keeps
sofa            ; ((?!corner|rattan)\w+ )?(sofa|couch)( \d seats)?  ;                ;               ;
armchair        ; (\w+ )?armchair                                   ; living         ;               ;
rocking chair   ; rocking chair                                     ;                ; wooden        ;
bean bag        ; bean ?bag|puff                                    ;                ;               ;
ottoman         ; (armchair )?ottoman|footstool|pouf                ;                ;               ;
chair           ; (oak |wooden )?chair( with cushion)?              ; living|kitchen ; wooden        ;
office chair    ; (office |desk |arm)?chair                         ; office         ;               ;
stool           ; (bar )?stool                                      ;                ; wooden        ;
bench           ; bench                                             ;                ; wooden        ;
coffee table    ; coffee table                                      ;                ; wooden        ;
side table      ; (side|end|round|cafe) table                       ;                ; metal         ;
dining table    ; ((dining|oak|black|wooden|alder|teak) )*table     ; living|kitchen ; wooden        ;
console table   ; console( table)?                                  ;                ;               ;
desk            ; (wooden )?desk( table)?|table on trestles         ;                ; wooden        ;
tv stand        ; (tv|television) (stand|unit|cabinet)              ;                ;               ;
bookcase        ; (full )?bookcase                                  ;                ;               ;
sideboard       ; sideboard|buffet                                  ;                ;               ;
display cabinet ; display cabinet|cupboard                          ; living         ;               ;
filing cabinet  ; fil(e|ing) cabinet                                ;                ;               ;
shelving unit   ; shelves|shelving unit                             ;                ;               ;
coat rack       ; coat (rack|stand)                                 ;                ;               ;
bed             ; (double |single |iron |child )?bed                ;                ; fabric velvet ;
crib            ; crib|cot|baby bed                                 ;                ;               ;
nightstand      ; bedside table|nightstand                          ;                ;               ;
wardrobe        ; wardrobe                                          ;                ;               ;
dresser         ; dresser( with drawers)?|chest( of drawers)?       ;                ;               ;
changing table  ; changing table                                    ;                ;               ;
clothes rack    ; clothes rack                                      ;                ;               ;
rocking horse   ; rocking horse                                     ;                ;               ;
counter         ; (small )?(lower|drawers) cabinet                  ; kitchen        ;               ;
kitchen island  ; (kitchen )?island                                 ;                ; wooden        ;
kitchen sink    ; sink( cabinet)?                                   ; kitchen        ;               ;
stove           ; (large )?stove|cooker                             ; kitchen        ;               ;
fridge          ; (large )?fridge|refrigerator                      ;                ;               ;
dishwasher      ; dishwasher                                        ;                ;               ;
freezer         ; (chest )?freezer                                  ;                ;               ;
trash can       ; dustbin|(bullet )?trash ?can                      ;                ;               ;
toilet          ; toilets?( unit)?                                  ;                ;               ;
sink            ; washbasin|vanity                                  ;                ;               ;
bathtub         ; bath(tub)?                                        ;                ;               ;
laundry basket  ; (clothes|laundry) basket                          ;                ; plastic       ;
washing machine ; (clothes )?washing machine|washer                 ;                ;               ;
dryer           ; dryer( machine)?                                  ;                ;               ;
ironing board   ; ironing board                                     ;                ;               ;
water heater    ; (electric )?water heater                          ;                ;               ;
fireplace       ; fireplace                                         ;                ; marble        ;
piano           ; (upright )?piano                                  ;                ;               ;
guitar          ; (\w+ )?guitar                                     ;                ;               ;
speaker         ; (loud)?speaker                                    ;                ;               ;
pool table      ; (pool|billiard) table                             ;                ;               ;
treadmill       ; treadmill                                         ;                ;               ;
exercise bike   ; (indoor|exercise) bike                            ;                ;               ;
car             ; car|suv|concept sedan.*|(ford|seat|vw|renault) .* ;                ;               ;
bicycle         ; bicycle|bike                                      ;                ;               ; dark
box             ; cardboard box                                     ;                ;               ;
suitcase        ; suitcase                                          ;                ;               ;
floor lamp      ; (floor )?lamp                                     ;                ;               ; shade
plant           ; (decorative |indoor )?plant|ficus|yucca           ;                ;               ; all
cabinet         ; (small )?upper cabinet                            ; kitchen        ;               ;
range hood      ; (range )?hood                                     ;                ;               ;
radiator        ; radiator                                          ;                ;               ;
chandelier      ; chandelier( lamp)?|hanging light                  ;                ;               ;
ceiling fan     ; ceiling fan                                       ;                ;               ;
tv              ; tv( 16:9)?|television                             ;                ;               ; dark
lamp            ; (little |desk |table )?lamp                       ;                ;               ; shade
vase            ; vase                                              ;                ;               ;
candle          ; candle                                            ;                ;               ;
bowl            ; bowl( with fruits)?                               ;                ;               ;
teddy bear      ; teddy bear                                        ;                ;               ;
laptop          ; laptop|apple ibook                                ;                ;               ; dark
printer         ; (inkjet )?printer.*                               ;                ;               ;
microwave       ; microwave( oven)?                                 ;                ;               ;
toaster         ; toaster                                           ;                ;               ;
coffee maker    ; coffee (maker|machine|brewer)                     ;                ;               ;
dressing table  ; dressing table                                    ;                ;               ;
dollhouse       ; doll ?house                                       ;                ;               ;
workbench       ; workbench                                         ;                ;               ;
weight bench    ; (weight|abdominal) bench                          ;                ;               ;
rug             ; (oriental )?rug                                   ;                ;               ;
bath mat        ; bath ?mat                                         ;                ;               ;
towel           ; towel                                             ;                ;               ;
monitor         ; monitor|apple imac 2004                           ;                ;               ; dark
alarm clock     ; (alarm )?clock                                    ; bedroom        ;               ;
kettle          ; kettle|boiler                                     ; kitchen        ;               ;
shower          ; shower( stall)?                                   ;                ;               ; all
dartboard       ; dart ?(board|game)                                ;                ;               ; all
whiteboard      ; white ?board                                      ;                ;               ; all
pot             ; (large )?pan|(cooking )?pot                       ; kitchen        ;               ;
basketball      ; basketball                                        ;                ;               ; all
blinds          ; window blinds?                                    ;                ;               ;
plate           ; plate                                             ;                ;               ;
fork            ; fork                                              ;                ;               ;
butter knife    ; (butter )?knife                                   ;                ;               ;
spoon           ; spoon                                             ;                ;               ;
cup             ; (coffee|tea) cup                                  ;                ;               ;
mug             ; (coffee )?mug                                     ;                ;               ;
wine bottle     ; wine bottle                                       ;                ; glass         ;
paper towel roll; paper towel holder                                ;                ;               ; all
soap bottle     ; soap( dispenser)?                                 ;                ;               ;
newspaper       ; newspaper                                         ;                ;               ; all
remote control  ; (tv )?remote control                              ;                ;               ; all
cell phone      ; (mobile |cell |apple i)phone                      ;                ;               ; all
keys            ; keys                                              ;                ;               ;
watch           ; watch                                             ;                ;               ;
"""

SIDE_ON = ("bicycle", "crib", "mug", "rocking horse")
"""The kinds that have no one front, so that a model may be given a quarter turn to fit."""

_SOFT = "fabric leather velvet"
# Models in the makers' own libraries that their names describe badly, model-labelled from pictures: what each is made
# of, or nothing if it is of no use. Those at the end lack a texture or their material file.
_MADE_OF = {
    _SOFT: ("Blend Swap CC-0#chair, Blend Swap CC-0#chair2, Blend Swap CC-BY#chair3, Kator Legaz#bench"),
    "fabric": "Blend Swap CC-BY#plaidChair, Scopia#chair3",
    "wooden": "Scopia#children_bed",
    "marble": "Scopia#coffee-table2",
    "leather": "Blend Swap CC-0#stool, Kator Legaz#bar-stool",
    "metal": "Blend Swap CC-0#lbDesk, Blend Swap CC-0#desklamp, Scopia#little_lamp3, Scopia#table_lamp",
    "": (
        "Blend Swap CC-0#plasticChair, Blend Swap CC-0#sillaBlanca, Blend Swap CC-0#designChair, "
        "Blend Swap CC-0#armchair, Blend Swap CC-0#silla2, Blend Swap CC-0#bench, Blend Swap CC-0#lamp2, "
        "Blend Swap CC-0#bookcase, Blend Swap CC-0#rangeHood, Blend Swap CC-BY#cafe_set_mota_chair, "
        "Blend Swap CC-BY#green_stool, Kator Legaz#dining-chair, Kator Legaz#bowl, Scopia#kids_desk_chair, "
        "Scopia#coffee_table, Scopia#living_room_table, Scopia#table_wood_and_iron, Scopia#bathroom1, Scopia#vase5, "
        "Scopia#complements2, Scopia#desk_lamp2, Scopia#bicycle, Blend Swap CC-0#caballito, "
        "Blend Swap CC-BY#cafe_set_tonon_chair, Blend Swap CC-BY#officeTable, Blend Swap CC-0#upperCabinet, "
        "Scopia#saloon_table, Scopia#little_lamp1, Scopia#simple_sofa, Scopia#clothes-rack, "
        "Kator Legaz#utility-shelving, Blend Swap CC-BY#clock, Blend Swap CC-BY#lettoCloud, "
        "Blend Swap CC-0#bed1, Blend Swap CC-0#bed2, Scopia#iron_bed, Scopia#beige_sofa, Scopia#beige_sofa_2seats, "
        "Scopia#tubular_chair, Scopia#kitchen_stool, Scopia#kids_shelves, Scopia#livingroom_lamp1"
    ),
}
_MATERIALS_OF = {piece: materials.split() for materials, pieces in _MADE_OF.items() for piece in pieces.split(", ")}


class Match(NamedTuple):
    names: str
    category: str
    materials: str
    keeps: str

    def names_it(self, piece: LibraryPiece) -> bool:
        return bool(re.fullmatch(self.names, piece.name[:100], re.I) and re.search(self.category, piece.category, re.I))

    def suits(self, piece: LibraryPiece, material: str) -> bool:
        usual = self.materials.split() or ([] if material == "glass" else [material])
        return material in _MATERIALS_OF.get(piece.id, usual)


_ROWS = [[cell.strip() for cell in line.split(";")] for line in _TABLE.strip().splitlines()[1:]]
MATCHES = {kind: Match(*cells) for kind, *cells in _ROWS}
