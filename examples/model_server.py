"""Let a model on any OpenAI-compatible server choose the way. It needs the extra `openai`.

python model_server.py llama3.1 http://localhost:11434/v1
"""

import math
import sys

from pydantic import BaseModel

import askway
from askway.core import Action, GoTo, Observation, Stop
from askway.models import Models, Prompt


class Choice(BaseModel):
    way: int


class Chooser:
    """A constructor's parameter named `models` gets those of the run."""

    def __init__(self, models: Models) -> None:
        self.model = models.planner

    def reset(self, *, seed: int) -> None:
        self.moves = 0

    def act(self, observation: Observation) -> Action:
        self.moves += 1
        if self.moves > 6:
            return Stop()
        ways = [f"{n}: turn {math.degrees(way.bearing_rad):.0f} degrees" for n, way in enumerate(observation.ways, 1)]
        text = f"{observation.instruction}\nThis is move {self.moves}, in a {observation.sight.room}. Choose a way."
        way = self.model.ask(Prompt("Choose a way", "\n".join([text, "0: stop here", *ways])), Choice).way
        return GoTo(observation.ways[way - 1].place) if 0 < way <= len(ways) else Stop()


if __name__ == "__main__":
    name, url = sys.argv[1:]
    result = askway.run("r2r", agent=Chooser, model=f"openai/{name}", base_url=url, limit=3, out="runs/model")
    print(f"Success: {result.metrics['sr']:.0%}. Each prompt and reply is in {result.report}")
