"""Who lives in a town: for each a profile, then a daily schedule, then clothes."""

from askway.worlds.town.residents._rules import make_residents

__all__ = ["make_residents"]
