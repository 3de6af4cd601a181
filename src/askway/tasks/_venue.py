"""A 3D scene with what is built from it. Each part is slow to make, so it is made on first use and then kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from askway.core import Body, InputError
from askway.render import Backend, Renderer, make_renderer
from askway.scenes import Scene

if TYPE_CHECKING:
    from askway.walking import Walkable


class Venue:
    """Scoring needs only the walkable space, and drawing only the renderer.

    Args:
        load_bare: A quicker way to the scene, without its textures.
    """

    def __init__(
        self, name: str, load: Callable[[], Scene], backend: Backend, load_bare: Callable[[], Scene] | None = None
    ) -> None:
        self._name, self._load, self._backend, self._load_bare = name, load, backend, load_bare
        self._walkables: dict[Body, Walkable] = {}

    @cached_property
    def scene(self) -> Scene:
        return self._load()

    @cached_property
    def shapes(self) -> Scene:
        """The scene, with or without its textures."""
        return self._load_bare() if self._load_bare and "scene" not in vars(self) else self.scene

    @cached_property
    def renderer(self) -> Renderer:
        return make_renderer(self.scene, self._backend)

    @cached_property
    def cpu_renderer(self) -> Renderer:
        """What decides an episode or its score is drawn on the CPU, so that it is the same whichever renderer plays."""
        return self.renderer if self._backend == "cpu" else make_renderer(self.scene)

    def walkable(self, body: Body) -> "Walkable":
        from askway.walking import Walkable

        if body not in self._walkables:
            scene = self.shapes
            with blaming(self._name):
                self._walkables[body] = Walkable(scene, body)
        return self._walkables[body]


@contextmanager
def blaming(source: str, cure: str = "") -> Iterator[None]:
    """Say where a fault lies, in front of a message that cannot know."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}{cure}") from None
