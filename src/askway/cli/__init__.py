"""The `askway` command. Nothing heavy is imported until a command runs."""

from askway.cli._commands import app

__all__ = ["main"]


def main() -> None:
    app(prog_name="askway")
