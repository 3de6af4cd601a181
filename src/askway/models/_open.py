"""From a model's name to something that can be asked."""

from importlib.util import find_spec

from askway.core import InputError
from askway.models._asking import OpenModel
from askway.models._cache import Cache, cache_folder
from askway.models._endpoint import Endpoint
from askway.models._ledger import Ledger
from askway.models._options import ModelOptions
from askway.models._request import Backend

_EXTRAS = {"openai": ("openai", ("openai",)), "hf": ("local", ("torch", "transformers", "llguidance"))}


def open_model(
    spec: str,
    *,
    base_url: str | None = None,
    key_variable: str = "OPENAI_API_KEY",
    ledger: Ledger | None = None,
    **options: object,
) -> OpenModel:
    """A model to ask. Nothing is contacted or loaded until a reply is missing from the cache.

    Args:
        spec: `openai/NAME` for a server, or `hf/NAME` for a model on the Hugging Face hub or in a folder.
        base_url: The server. By default $OPENAI_BASE_URL, or else OpenAI's own.
        key_variable: The environment variable that holds the server's key.
        ledger: Where spending is counted and capped.
        options: Those of `ModelOptions`.

    Raises:
        InputError: For a mistake in these, or a missing extra.
    """
    provider, _, name = spec.strip().partition("/")
    if (provider := provider.lower()) not in _EXTRAS or not name:
        raise InputError(f"There is no model {spec!r}. Use openai/NAME or hf/NAME; a run also takes rules.")
    checked = ModelOptions.of(options)
    extra, modules = _EXTRAS[provider]
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(f"The model {spec} needs {', '.join(missing)}. Run: pip install 'askway[{extra}]'")
    backend: Backend
    if provider == "openai":
        from askway.models._server import Server

        backend = Server(name, Endpoint(base_url, key_variable), checked, ledger)
    else:
        from askway.models._local import Local

        backend = Local(name, checked.device, ledger)
    folder = cache_folder(checked.cache)
    return OpenModel(f"{provider}/{name}", checked, backend, Cache(folder) if folder else None)
