"""The intuition that asks a model to choose among six views."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, create_model

from askway.agents.instructnav._decision import PROMPTS, Hunch, Link, Situation
from askway.agents.instructnav._model_planner import Sentence, as_listed
from askway.agents.instructnav._views import NAMES
from askway.models import ChatModel, ReplyError, prompt_from
from askway.perception import contact_sheet

_STOP = "stop"
_SOME_WAY_M = 1.0


class ModelIntuition:
    """It shows the views as one picture or, with no colour to show, puts them into words."""

    def __init__(self, model: ChatModel, *, shows_pictures: bool) -> None:
        self._model, self._shows_pictures = model, shows_pictures

    def hunch(self, situation: Situation, link: Link) -> Hunch | None:
        views, every = situation.views, range(len(NAMES))
        leads_on = set(views.of_cell[situation.space.walk_m > _SOME_WAY_M].tolist())
        offered = {str(view + 1): view for view in every if view in leads_on}
        captions = [f"{view + 1}: {NAMES[view]}" for view in every]
        if self._shows_pictures:
            images, words = [contact_sheet([views.picture(view) for view in every], 3, captions)], []
        else:
            images, words = [], [f"{captions[view]}: {views.description(view)}" for view in every]
        choices: Any = Literal[(*offered, _STOP)]
        reply = create_model("View", reason=(Sentence, ...), view=(Annotated[choices, BeforeValidator(as_listed)], ...))
        instruction = situation.observation.instruction
        prompt = prompt_from(
            PROMPTS, "intuition", images=images, instruction=instruction, link=link, words=words, offered=offered
        )
        try:
            said = self._model.ask(prompt, reply).model_dump()
        except ReplyError:
            return None
        return Hunch(offered.get(said["view"]), said["reason"])
