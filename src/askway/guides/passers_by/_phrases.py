"""The turns of phrase that passers-by choose from."""

SET_OFF = (
    ("carry on the way you're facing", "go straight ahead", "keep going the way you're facing", "head straight on"),
    ("bear {side}", "set off diagonally to your {side}", "head half {side}"),
    ("head to your {side}", "turn to your {side}", "set off to your {side}", "go {side}"),
    ("turn sharp {side}", "set off behind you and to your {side}", "head off over your {side} shoulder"),
    ("turn around", "turn right round", "head back the other way"),
)
"""By how many eighths of a turn it is."""
LIES = (
    ("straight ahead of you", "in front of you"),
    ("ahead and to your {side}",),
    ("to your {side}",),
    ("behind you and to your {side}",),
    ("behind you",),
)
FROM_CORNER = ("from this corner, {}", "starting at this corner, {}", "here at this junction, {}")
FROM_OFF_STREET = ("First get out onto {street}.", "Step out onto {street} first.")
FOLLOW = ("follow {street}", "walk along {street}", "stay on {street}", "go down {street}", "keep to {street}")
WALK = ("walk", "keep going", "carry on", "go on")
TURN = ("turn {side}", "turn {side}", "go {side}", "take a {side}")
AMERICAN_TURN = ("turn {side}", "make a {side}", "hang a {side}", "take a {side}")
THE_END = ("the end", "the end of the street", "the T-junction", "the very end of the road")
BEND = ("follow the road round to the {side}", "stay with it as it bends {side}", "the road bends {side}")
OVER_NEAR_CORNER = ("go straight over the junction just ahead", "cross the junction just ahead")
ROUGHLY = ("about", "about", "roughly", "around")
HEDGED_ROUGHLY = ("maybe", "something like", "about", "perhaps")
ROUGH_LENGTHS = ((20, "a few steps"), (45, "a little way"), (90, "a fair way"), (float("inf"), "a good long way"))
PASS = ("You'll pass {}.", "You'll go past {}.", "Along there you'll see {}.", "On the way you'll notice {}.")
PASS_MORE = (
    "A bit further there's {}.",
    "You'll also see {}.",
    "Further along you'll pass {}.",
    "Look out for {} too.",
)
THEN = ("then ", "then ", "after that, ", "next, ")

OPENINGS = ("Sure.", "Yes, of course.", "Oh, {goal}? Yes.", "{goal}? Yes, I know it.", "Okay.", "Let me think.")
HEDGED_OPENINGS = ("Hmm, let me see.", "Oh, I think I know that one.", "{goal}? Yes, I believe so.")
LONG_OPENINGS = (
    "Oh, {goal}? Yes, I know the one you mean, and I'm happy to help.",
    "{goal}? Yes, of course. Give me a moment to picture the streets, so that I tell you properly.",
    "Ah, {goal}, yes. You're not the only person who has ever stopped me to ask about that one.",
)
ABOUT_ONESELF = {
    "local": ("I live in this part of town, so I know these streets well.", "I've lived here for years."),
    "regular": ("I'm in this part of town most days.", "I come this way quite often."),
    "visitor": ("I'm only here for a short visit, but I happened to come upon that one earlier.",),
}
OVERVIEWS = ("The whole walk is {length} in all, with {turns}.", "You've got {length} altogether, and {turns}.")
CARE = (
    "Do use the crossings, and watch for cars whenever you step off the pavement.",
    "Take your time, mind the traffic, and have a look at the shop signs as you go.",
    "The street names are all posted, which makes things a good deal easier.",
)
CLOSINGS = ("You can't miss it.", "Good luck!", "Hope that helps.", "Have a nice day.")
HEDGED_CLOSINGS = ("I think that's the quickest way.", "I hope that makes sense.", "That should do it, I think.")
LONG_CLOSINGS = (
    "It sounds like a lot when I say it all at once, but you'll manage. Have a lovely day!",
    "That's really all there is to it. I hope they have what you came for. Take care!",
)
TWIN_WARNINGS = (
    "There's another branch on {street}, but you don't want that.",
    "Don't confuse it with the one on {street}.",
)
AT_TWIN = ("This is the wrong branch, I'm afraid.", "This {goal} here is not the one you want.")
SOMEWHERE = (
    "It's somewhere round there.",
    "It's somewhere near there, so ask again when you're close.",
    "I forget exactly where it is from there, but it's somewhere in that area.",
)
SOMEWHERE_ALONG = (
    "It's somewhere along there.",
    "It's somewhere down that way, though I forget which side.",
    "I'm not sure how far, but it's along there somewhere.",
)
DOES_NOT_KNOW = (
    "Sorry, I don't know where that is.",
    "{goal}? No idea, sorry. Try someone else.",
    "I'm afraid I can't help you with that one.",
    "Hmm, I don't know, sorry. Somebody else might.",
)
VISITOR_DOES_NOT_KNOW = ("Sorry, I'm not from round here.", "I'm only visiting, so I don't know. Sorry!")
HERE = ("{goal} is right here, {lies}, {length} away.", "You're here! It's {lies}, {length} from here.")
NOT_THERE_YET = ("No, not yet.", "Not quite.")
YOU_ARE_WELCOME = ("You're welcome!", "No problem at all.", "My pleasure. Good luck!")
GREETINGS = ("Hello! Are you looking for something?", "Hi. Can I help you find something?")
PUZZLED = ("Sorry, I didn't catch that. What are you looking for?", "Pardon? Tell me which shop you'd like to find.")

AMERICAN = {
    "metres": "meters",
    "pavement": "sidewalk",
    "junction": "intersection",
    "crossings": "crosswalks",
    "post box": "mailbox",
    "car park": "parking lot",
    "bookshop": "bookstore",
    "clothes shop": "clothing store",
    "shop": "store",
    "laundry": "laundromat",
    "opposite": "across from",
    "round": "around",
}
