"""The HTTP side: who may ask, and what each path answers. It needs the extra `web`."""

from askway.web.routes._app import make_app

__all__ = ["make_app"]
