"""The one loop that every task runs."""

from dataclasses import dataclass, replace

from askway.core._actions import Ask, Stop
from askway.core._errors import RuleError
from askway.core._observation import Turn
from askway.core._players import Agent, Answer, Guide, Peopled, PrivilegedAgent, Question, World
from askway.core._trajectory import Exchange, Trajectory


@dataclass(frozen=True, slots=True)
class Rules:
    """An episode's limits. The defaults are those of DialNav's official runner, and Askway's length of a turn."""

    max_decisions: int = 50
    max_words: int = 80


def play(
    world: World,
    agent: Agent,
    guide: Guide | None,
    *,
    instruction: str,
    rules: Rules,
    history: tuple[Turn, ...] = (),
) -> Trajectory:
    """Play one episode with players that have been reset. At most one question comes before each decision."""
    sensed = world.reset()
    if isinstance(agent, PrivilegedAgent):
        agent.reveal(world.expert)
    peopled = world if isinstance(world, Peopled) else None
    dialog = history
    exchanges: list[Exchange] = []
    decision = 0
    while decision < rules.max_decisions and not world.ended:
        may_ask = guide is not None and not (exchanges and exchanges[-1].decision == decision)
        may_ask = may_ask and (peopled is None or peopled.listener() is not None)
        allowed = sensed.allowed | ({Stop, Ask} if may_ask else {Stop})
        left = rules.max_decisions - decision
        told = replace(sensed, instruction=instruction, dialog=dialog, has_guide=guide is not None)
        action = agent.act(replace(told, allowed=allowed, decisions_left=left))
        if type(action) not in allowed:
            kinds = ", ".join(sorted(kind.__name__ for kind in allowed))
            raise RuleError(f"the agent returned {action!r}, but Observation.allowed has only {kinds}")
        if isinstance(action, Stop):
            named = None if action.object is None else world.object_named(action.object)
            return Trajectory(tuple(world.path), tuple(exchanges), stopped=True, object=named)
        if isinstance(action, Ask):
            assert guide is not None
            exchanges.append(_converse(world, guide, action.text, decision, rules))
            dialog += (Turn(action.text, exchanges[-1].answer),)
        else:
            sensed = world.step(action)
            decision += 1
    return Trajectory(tuple(world.path), tuple(exchanges), stopped=False)


def _converse(world: World, guide: Guide, question: str, decision: int, rules: Rules) -> Exchange:
    _check_words("agent", question, rules)
    here = world.path[-1]
    listener = world.listener() if isinstance(world, Peopled) else None
    knows_where = listener is not None or getattr(guide, "omniscient", False)
    answer = guide.answer(Question(question, here.pose if knows_where else None, listener))
    if not isinstance(answer, Answer):
        raise RuleError(f"the guide returned {answer!r}; wrap its words in askway.core.Answer")
    _check_words("guide", answer.text, rules)
    if isinstance(world, Peopled):
        world.accost(answer.text)
    located = None if answer.located is None else world.visit_at(answer.located)
    return Exchange(question, answer.text, decision, here, located)


def _check_words(speaker: str, text: object, rules: Rules) -> None:
    # A subclass of str could carry more than words to the other player.
    if type(text) is not str:
        raise RuleError(f"the {speaker} must speak in a plain str, not {type(text).__name__}")
    if (words := len(text.split())) > rules.max_words:
        raise RuleError(f"the {speaker} used {words} words in one turn; the limit is {rules.max_words}")
    if len(text) > (limit := rules.max_words * 25):
        raise RuleError(f"the {speaker} used {len(text)} characters in one turn; the limit is {limit}")
