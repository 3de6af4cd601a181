"""Draw value-maps.png: one decision of InstructNav's on a generated route."""

from pathlib import Path

import numpy as np
from PIL import Image

from askway.agents.instructnav import InstructNav
from askway.models import Models
from askway.tasks.vlnce import Vlnce


class Album(list):
    def note(self, title, text="", images=()):
        self.append(images)


task, album = Vlnce(), Album()
task.play(task.generate(seed=1000, count=2).episodes[1], InstructNav(models=Models(journal=album)), None, seed=0)
fullest = max(filter(None, album), key=lambda images: min(image[20:, :, 0].std() for image in images))
Image.fromarray(np.hstack(fullest)).save(Path(__file__).with_name("value-maps.png"), optimize=True)
