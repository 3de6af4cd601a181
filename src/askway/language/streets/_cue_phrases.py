"""The phrases that make each kind of cue, as patterns over a `Named` text in which `G` stands for the goal."""

from askway.language.streets._vocabulary import COMPASS, COUNTS, ORDINALS

_SIDE = r"(?:left|right)"
_COMPASS = "|".join(sorted(COMPASS, key=len, reverse=True))
_NTH = rf"(?:{'|'.join(ORDINALS)}|next but one|next|following|nearest|immediate)"
_COUNT = rf"(?:{'|'.join(COUNTS)}|(?:a )?couple(?: of)?|both)"
_WAY = r"(?:turning|turn|street|road|lane|avenue|exit|opening)"
_NODE = rf"(?:junction|corner|crossing|{_WAY})"
_SIZE = r"(?: (?:big|small|little|main|busy|major|proper|more|other|full|whole|short|long|available|city|very))?"
_YOUR = r"(?:on|to|towards?|at) (?:your|the|our)"
_GO = (
    r"(?:turn(?:s|ing)?|go(?:es|ing)?|head(?:s|ing)?|walk(?:ing)?|bear(?:s|ing)?|veer(?:s|ing)?|swing(?:s|ing)?|face"
    r"|bends?|curves?|set off|start|move|cut|hook|proceed|continue|carry on|peel|duck|pivot|follow (?:it|the \w+"
    r"|S\d+) around)"
)
_HOW = (
    r"(?: (?:off|out|over|away|around|sharp|sharply|hard|slightly|gently|immediately|diagonally|half|a bit|back)){0,3}"
)
_SOME = r"(?:(?:a bit|a little|slightly|just|off|over|and|,) ){0,3}"
_NOT_AN_ADVERB = (
    r"(?! (?:here|there|now|away|next|beside|by|behind|in front|ahead|opposite|across|outside|past|through|over|where"
    r"|near|around|between|(?:up |down |on |along )?to the (?:very )?(?:end|top|bottom)|on the|(?:up|down) to)\b)"
)
_FIX = (
    r"(?:no|nope|sorry|wait|i mean|i meant|(?:or )?rather|make that|scratch that|hang on|hold on|oops|my bad"
    r"|my mistake|actually|i tell a lie|more like|correction)"
)

# Where several start at one word, the first wins.
PHRASES = {
    "idle": [
        rf"(?!not {_SIDE} , {_SIDE})(?:do not|never|without|rather than|instead of|not)(?: (?:turn|turning|go|take"
        rf"|the|a|to|on|your|at|{_NTH}))"
        rf"{{0,4}} (?:{_SIDE}|{_NTH}(?: one| {_NODE})?)",
        r"do not (?:cross|turn)(?: (?:onto|into|at|down))?(?: the \w+| S\d+)?",
        rf"(?:after|once|when) (?:you (?:have )?)?(?:turned|turning|turn|made the|make the|the|that) {_SIDE}(?: turn)?",
        r"(?:after|from|past) (?:the|that) (?:turn|turning|corner|bend)(?! (?:with|by))",
        r"cross(?: over)?(?: the (?:road|street))? to the (?:other|far) side|the (?:near|far|other) side",
        r"cross(?: over)? the (?:road|street)(?! to the)|(?:all|that is|you are|quite) right(?= [,.?]|$)|right(?= \?)",
        r"the right (?:one|place|way|street|road|shop|direction|track|branch)",
        r"(?:^|(?<=[.?] ))right(?= ,(?! then (?:left|right|the|first|second))| (?:so|okay|ok|well|then ,))",
        r"(?:(?<=okay )|(?<=\bok )|(?<=\boh )|(?<=\bah )|(?<=okay , )|(?<=\boh , )|(?<=\bah , ))right(?= [,.])",
        rf"{_NTH} (?:shop|store|door(?! to)|building|place|thing)|(?:one|a) (?:second|moment|minute)",
        rf"(?:, )?counting (?:this|the|that)(?: one| {_NODE})?(?: just| right)?(?: ahead| here| in front)?(?: of you)?",
        r"as you(?: are)? (?:face|facing|stand|standing|walk|go)(?: now)?|at (?:first|last|least)|no (?:problem"
        r"|worries)",
        r"(?:on|at) one corner|one street over|over there(?! (?:on|to))",
    ],
    "lone_right": [r"(?:^|(?<=[.?] ))right(?= \.)"],
    "keep_side": [rf"(?:(?:keep|stay|stick)(?:ing)?|cross(?: over)?(?: the \w+)?) (?:to|on) the {_SIDE}(?: side)?"],
    "anchor": [rf"(?:{_COMPASS}) (?:is|being|will be|lies)(?! S\d)"],
    "facing": [rf"you are (?:\w+ )?(?:facing|looking|pointing)(?: due| roughly)? (?:{_COMPASS})"],
    "compass_side": [rf"(?:on )?the (?:{_COMPASS})(?:ern)? side"],
    "compass": [
        rf"(?:turn(?:ing)? (?:to (?:the|head|face|go) )?|{_GO} )?(?:due )?(?:{_COMPASS})(?! (?:end|corner|of))"
    ],
    "blocks": [
        rf"(?:half (?:a|the) block|(?:{_COUNT}|a|another)(?: and a half| or {_COUNT})?{_SIZE} blocks?(?: and a half)?)",
        rf"{_COUNT} (?:streets|roads|junctions) (?:down|up|over|along|on|away|back)(?! to)",
    ],
    "nth_turn": [
        rf"{_NTH}(?: (?:available|proper))?(?: (?:{_WAY}|one))?(?: (?:off )?{_YOUR})? {_SIDE}(?: turn(?:ing)?"
        rf"(?! {_SIDE}))?",
        rf"around the corner (?:to (?:your|the) ){_SIDE}",
    ],
    "back": [
        r"(?:turn|turning|spin|swing|flip|whip|wheel|circle)(?: yourself)?(?: right| back| completely"
        r"| all the way)? around(?! (?:to|the)\b)",
        r"(?:turn|go|head|walk|double|going|heading)(?: straight| right)? back(?! (?:out|outside|and)\b)",
        r"turn (?:yourself )?about(?! D\d)|u turn|about (?:turn|face)|a (?:180|one eighty)|(?:the|that) way you "
        r"(?:just )?came|retrace|facing away|backtrack",
        r"(?:other|opposite) (?:way|direction)(?! to)|turn (?:180|one eighty)",
    ],
    "slant": [
        rf"(?:ahead|in front|forwards?|behind|back)(?: of you| you)? {_SOME}(?:to|on) your {_SIDE}"
        rf"(?<!ahead on your left)"
        r"(?<!ahead on your right)(?<!back on your left)(?<!back on your right)(?<!, on your left)(?<!, on your right)",
        rf"over your {_SIDE} shoulder|(?:diagonally|slightly|half) (?:to your )?{_SIDE}",
    ],
    "turn": [
        rf"(?:turn|turning|bear|veer|hang|take|make){_HOW} {_SIDE}",
        rf"{_GO}{_HOW}(?: (?:to|towards?) (?:your|the) {_SIDE}| left| right{_NOT_AN_ADVERB})",
        rf"(?:an?|another)(?: (?:sharp|hard|slight|quick))? {_SIDE}",
        rf"take the {_WAY} {_YOUR} {_SIDE}|(?:sharp|hard) {_SIDE}",
    ],
    "side": [rf"{_YOUR}(?: immediate)? {_SIDE}(?: side)?(?: of the (?:road|street))?|{_SIDE} side|your {_SIDE}"],
    "bare_turn": [rf"left|(?<!is )(?<!be )(?<!it )(?<!are )(?<!\bG )right{_NOT_AN_ADVERB}"],
    "behind": [r"behind (?:you|us)|back (?:there|that way)|(?<=is )back"],
    "straight": [
        r"(?:the (?:same )?)?(?:way|direction)(?: that)? you are (?:\w+ )?(?:facing|going|heading|headed"
        r"|walking|pointing|pointed|looking)|as you are(?= [,.]| and| for)|same (?:way|direction)",
        r"(?:keep|carry on|continue)(?: (?:going|heading|walking))? (?:this way|the way you are)",
        r"straight(?= (?:over|across|through|past)\b)",
        r"straight(?: on(?! S\d)| ahead)?|(?:dead )?ahead(?! of (?:the|it))|forwards?|onwards?|in front of you",
        r"(?:keep|carry)(?: on)? (?:going|walking)|carry on(?! S\d)|keep on(?! S\d)|continue",
    ],
    "this_corner": [
        r"(?:this|this very) (?:corner|junction)(?! (?:just |right )?(?:ahead|coming|up ahead))|these lights",
        r"(?:corner|junction|lights) (?:right |just )?(?:here|(?:where )?(?:we|you) are (?:standing|at|on))",
        r"here (?:at|on) the (?:corner|junction|lights)|(?:we|you) are (?:standing )?(?:at|on) (?:a|the) (?:corner"
        r"|junction)",
    ],
    "junction": [
        r"end of (?:the|this|that) block|(?:corner|junction|turning) (?:just|right|up|straight) (?:ahead|in front)"
        r"(?: of you)?",
        rf"(?:{_NTH}|{_COUNT}|another){_SIZE} (?:{_NODE}s?|lefts|rights)(?! {_SIDE})(?: (?:{_YOUR}) {_SIDE})?",
        rf"(?:(?<=the )|(?<=your )){_NTH}(?: one| two| three)?(?! (?:to|door|lights|block|M\d+)\b)",
        r"junction|corner|(?<=\ba )(?:street|road|turning)",
    ],
    "lights": [rf"(?:(?:{_NTH}|{_COUNT}) )?lights"],
    "end": [
        r"(?:end|top|bottom)(?! up)(?: of(?: (?:the|this|that) (?:road|street|lane))?)?|(?:dead )?ends|runs out"
        r"|finishes|(?:road|street) stops"
        r"|as far as (?:you can|it goes)",
        r"can not go (?:any )?(?:further|farther|straight)|(?<=the )bend|(?<=\ba )bend",
    ],
    "turn_there": [
        r"(?:turn|go)(?: (?:down|up|into|onto|in|off))? (?:there|that one|that)|take (?:it|that)|turn (?:down|up"
        r"|into|onto) it"
    ],
    "goal": [
        r"G|it(?: is| will| should| sits| stands|(?= on| just| right))|(?:see|find|spot|miss|reach) it|you are there",
        r"(?:the|your|its) (?:shop|store|place|door|entrance|destination)(?: you want)? (?:is|will|should)",
    ],
    "toward_it": [r"towards? (?:it|that)|that way"],
    "whole": [r"D\d+ (?:or so )?(?:, )?(?:away|from here|in all|in total|total|altogether|all told|overall)"],
    "length": [r"(?:(?:another|a further) (?:[a-z]+ )?)?D\d+"],
    "street": [r"S\d+"],
    "mark": [r"M\d+"],
    "fix": [rf"(?<=[,.] )(?:oh )?{_FIX}(?: ,)?(?: {_FIX}(?: ,)?){{0,3}}|no (?:wait|sorry)|i mean|sorry|not {_SIDE}"],
    "beside": [
        r"next(?: door)? to|beside|opposite|(?:across|over)(?: the (?:road|street|way))? from|near|close to|between",
        r"adjacent to|facing|in front of|(?:doors?|shops?) (?:down|up|along|away) from|(?<!go )(?<!walk )(?<!pass )by",
    ],
    "at": [
        r"(?:when|once|as soon as|where) you (?:\w+ )?(?:see|reach|hit|get to|come to)|at|in(?= (?:\w+ )?D\d)|where"
    ],
    "after": [r"(?:just|right|immediately|straight) (?:after|past|beyond)|after"],
    "before": [r"before(?: you (?:reach|get to|hit|come to))?|short of"],
    "pass": [
        r"past|pass(?:es|ed|ing)?|by|beyond|cross(?:es|ed|ing)?|over(?! (?:to|on)\b)|across|through|ignor(?:e|ing)"
        r"|skip(?:ping)?"
    ],
    "until": [
        r"until(?: you (?:\w+ )?see)?|reach(?:es)?|hits?|meets?|as far as|to(?! (?:be|go|get|turn|take|walk|head)\b)"
        r"|towards?"
    ],
    "onto": [r"onto|into|becomes"],
    "along": [r"on|along|down|up|follow(?:ing)?|take"],
    "see": [r"see|notice|spot|with|there (?:is|will be)|look(?: out)? for"],
    "walk": [r"walk(?:ing)?|go|head(?: for)?|keep|stay|for"],
    "then": [r"then|after that|from there|next(?= ,)|finally|followed by"],
    "and": [r"and"],
}
