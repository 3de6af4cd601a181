"""The English of streets: kinds of shops and street things, and the words that are never a name."""

from askway.language._lexicon import word_set


def _by_synonym(table: str) -> dict[str, str]:
    rows = ([each.strip() for each in line.split(",")] for line in table.strip().splitlines())
    return {synonym: row[0] for row in rows for synonym in row}


SHOPS = _by_synonym("""
cafe, coffee, coffee shop, coffee house, coffeehouse, coffee place, coffee bar, tea room, tearoom, tea shop, caff
bakery, baker, bakers, bakehouse, bakeshop, bread shop, cake shop, pastry shop, patisserie
restaurant, diner, grill, kitchen, bistro, eatery, steakhouse, brasserie
pizzeria, pizza, pizza place, pizza shop, pizza joint, pizza parlor, pizza parlour, pizza restaurant
pharmacy, chemist, chemists, drugstore, drug store
bookshop, books, bookstore, book shop, book store, bookseller, booksellers
florist, florists, flowers, flower shop, flower store
grocery, grocer, grocers, groceries, grocery store, grocery shop, market, supermarket, greengrocer, greengrocers
grocery, corner shop, corner store, convenience store, bodega, food shop, food store, mini mart
bank, credit union, building society
barber, barbers, barbershop, barber shop, hairdresser, hairdressers, hair salon
hardware shop, hardware, hardware store, ironmonger, ironmongers, diy shop, diy store, tool shop
clothes shop, clothing, boutique, clothes store, clothing store, clothing shop, dress shop, fashion shop
shoe shop, shoes, shoe store, shoe place
toy shop, toys, toy store, toyshop
laundry, launderette, laundrette, laundromat, dry cleaner, dry cleaners, cleaners
hotel, inn, motel, hostel, guest house
gym, fitness centre, fitness center, fitness club, health club
optician, opticians, optometrist, eye doctor, glasses shop, glasses store, eyewear shop
pub, bar, tavern
butcher, butchers
deli, delicatessen
post office
library
cinema, movie theater
petrol station, gas station
""")
"""Each way of naming a kind of shop, with the kind's own name. Many also end the name on a sign."""

THINGS = _by_synonym("""
phone booth, phone box, telephone box, telephone booth, payphone, pay phone, call box, phonebox, phone kiosk
bus stop, bus shelter
post box, postbox, mailbox, mail box, letter box, letterbox, pillar box
fire hydrant, hydrant, fireplug
cart, food cart, stall, market stall, food stall, food stand, street vendor, barrow
billboard, hoarding, advertising board, ad board, poster board
advertising column, advertising pillar, poster column, ad column, column
barrier, barricade, roadworks, road works
fountain
statue, monument, sculpture
kiosk, newsstand, news stand
car park, carpark, parking lot, parking area
square, plaza
park
church
school
bench
tree
bin, trash can, garbage can, litter bin
street lamp, lamp post, lamppost, streetlight, street light
""")

STREET_ENDINGS = {"st": "street", "rd": "road", "ave": "avenue", "ln": "lane", "blvd": "boulevard"} | {
    word: word for word in word_set("street road avenue lane boulevard drive terrace crescent alley parade")
}

COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
ORDINALS = (
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth",
)  # fmt: skip
COMPASS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")

COMMON = word_set(f"""
{" ".join((*COUNTS, *ORDINALS, *COMPASS))}
a an the this that these those some any another other each every either both no not none all such same own its my your
our their his her i you we they he she it me us them him there here where which what who whose when while how why
yourself myself is are am was were be been being do does did done have has had will would can could shall should may
might must let and or but so if then than as because though although once until unless whether plus also too again
at by for from in into of off on onto out over past through to toward towards under up down with within without along
across after before behind beside besides between beyond near nearby opposite outside inside around about ahead via
alongside back forward forwards onward onwards straight left right next last following nearest closest further farther
far close away go goes going gone went walk walks walking walked head heads heading turn turns turning turnings turned
take takes taking make makes making hang keep keeps keeping carry continue continuing follow follows cross crosses
crossing crossed pass passes passing passed reach reaches reached hit hits get gets getting got come comes coming came
see sees seeing seen spot notice find finding look looks looking want wants need needs know think believe guess reckon
mean say said tell ask asking try start starting set stay stick stop bear veer swing bend bends curve curves face facing
faces miss ignore skip leave leaving exit enter arrive arrived proceed stroll wander pop nip cut move run runs lead
leads meet meets join joins become becomes call called named stand stands standing sit sits count counting use help
remember forget wait mind watch check point pointing locate seek search visit show give hope bring brings like love
just only even still quite very really pretty fairly roughly approximately nearly almost maybe perhaps probably
actually basically exactly directly immediately eventually finally now soon already always never somewhere anywhere
slightly sharply gently well yes yeah yep yup nope ok okay oh ah um uh er erm hmm hm hi hello hey sure sorry please
thanks thank cheers bye goodbye excuse pardon mate dear pal buddy man friend care alright anyway easy course luck
good great nice lovely little small tiny big large huge tall short long wide narrow old new busy quiet main side
cute fancy posh local popular famous corner corners red green blue yellow orange purple black white grey gray pink brown
bright dark sharp hard slight quick more less most few several couple half halfway midway bit way ways end top bottom
middle front rest whole entire block blocks junction junctions lights light traffic street streets road roads avenue
lane pavement sidewalk kerb curb crosswalk door doors doorway entrance sign signs shop shops store stores place building
buildings branch town area direction directions foot hand minute minutes seconds moment time thing things something
someone somebody anyone people total correct wrong different open closed ready true sort kind kinda
""")
