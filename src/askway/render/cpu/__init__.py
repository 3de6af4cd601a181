"""The renderer that runs anywhere: clusters culled front to back, a visibility buffer, and one pass of shading."""

from askway.render.cpu._renderer import CpuRenderer, thread_budget

__all__ = ["CpuRenderer", "thread_budget"]
