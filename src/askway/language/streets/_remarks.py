"""What a speaker says besides the way itself, and turns of phrase that are out of walking order."""

import re

_REST = r"[^.?]{0,160}"
_OVERSHOT = r"(?:too far|overshot|missed it|passed it|gone past it|gone wrong|get lost|are lost)"
WRONG_BRANCH = re.compile(
    r"\b(?:wrong (?:branch|one)|(?:this|here)\b[^.?]{0,60}\bnot the (?:one|branch)|not this (?:one|branch))\b"
)
# Warnings, and places that are not on the way.
_ASIDES = re.compile(
    rf"\bif you (?:[^.?,]{{0,80}} ,)?[^.?,]{{0,80}}{_OVERSHOT}{_REST}|{_OVERSHOT} if{_REST}"
    rf"|(?:there is|they have|they have got) (?:another|a second) (?:one|branch|G){_REST}|the other (?:one|branch"
    rf"|G) on S\d+"
    r"|\bnot the (?:one|branch|G)(?: (?:on|in|by|near|at|over on) (?:the )?[SM]\d+| here)"
    rf"|(?:confuse|mix) (?:it|them){_REST}|(?:get|come|go|step|head|walk)(?: back)? (?:out|outside)\b"
    rf"(?: of the \w+)?(?: (?:onto|to) (?:S\d+|the street))?(?! (?:to your|left|right))"
    r"|(?<!once )(?<!when )(?<!after )(?<!until )you have (?:\w+ )?(?:walked|gone|come|passed|overshot"
    r"|missed)[^.?,]{0,40}"
    r"|(?:so|with) the \w+ (?:is |are )?behind you|with your back to the \w+"
    r"|(?:^|(?<=[.?] ))(?:the )?M\d+ \?"
    r"|this (?:M\d+|G)(?= (?:here )?is not)|(?:going|heading|facing|walking) the wrong way"
)
# "Take a left two streets down" says where to turn, and not how far to go afterwards.
_THERE_TURN = re.compile(
    r"\b((?:a|turn) (?:left|right)) (?:(?:about|around|roughly) )?"
    r"((?:D\d+|\w+ (?:blocks?|streets)) (?:down|up|ahead|further|later))(?= [,.]| and| on [,.]| the road)"
)
# "Then one block to the left."
_LENGTH_FIRST = re.compile(
    r"\b(?:go|walk|and|then) (D\d+|\w+ blocks?) (?:to (?:the|your) )?(left|right)(?= [,.]| and| then)"
)
# "Not the first right but the one after."
_NOT_BUT = re.compile(
    r"\bnot (?:take )?the (first|second|next) (left|right) (?:, )?but the (?:next|second|third)(?: one)?(?= [,.])"
)
DOES_NOT_KNOW = re.compile(
    r"\b(?:(?:do|would) not (?:really |actually |even )?know|no (?:idea|clue)|not a clue|never heard|not (?:from|local)"
    r"|(?:can|could) not (?:help|tell|say)|not familiar|(?:just|only) visiting|new (?:here|in town|to)|beats me"
    r"|does not ring|not sure|stranger here|have not (?:a clue|the \w+est|heard))\b"
)
VAGUE = re.compile(
    r"\b(?:somewhere|someplace|thereabouts|(?:around|about|near) there|(?:that|the general) (?:area|neighbou?rhood"
    r"|part)"
    r"|ask (?:again|someone|somebody|around|there|anyone)|(?:forget|not remember|not recall) (?:which|where|exactly"
    r"|the|how)"
    r"|not (?:\w+ )?(?:sure|certain|know|say|tell you) (?:exactly|which|where|how|after|of the|about the|from|the)"
    r"|hazy|fuzzy)\b"
)
ARRIVED = re.compile(
    r"\b(?:(?:is|are|it|G) (?:\w+ )?(?:right|just) (?:here|there|behind you|in front of|beside you|next to you|outside"
    r"|over there|across the (?:road|street))|you are (?:already |practically )?(?:here|there|at it|standing "
    r"(?:\w+ ){0,2}"
    r"(?:front|outside|at|by|next))|(?:this|that) is (?:it|the place|the one|G)|here it is|there it is|is here"
    r"|you have (?:found it|arrived|made it)|you found it|looking (?:right |straight )?at it)\b|^(?:G [,?] )?right here"
)


def without_asides(text: str) -> str:
    return _ASIDES.sub("", text)


def in_walking_order(text: str) -> str:
    text = _NOT_BUT.sub(r"pass the \1 \2 and take the next", text)
    return _LENGTH_FIRST.sub(r"then turn \2 for \1", _THERE_TURN.sub(r"\1 after \2", text))
