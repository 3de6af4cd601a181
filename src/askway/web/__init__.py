"""Askway in the browser: studies with people, and a viewer of runs. Serving needs the extra `web`."""

from askway.web._serving import Server, serve
from askway.web.exporting import Exported, export_study

__all__ = ["Exported", "Server", "export_study", "serve"]
