"""Who lives in a town: for each a profile, then a daily schedule, then clothes."""

from askway.worlds.town.residents._file import read_residents, write_residents
from askway.worlds.town.residents._imagining import imagine_residents
from askway.worlds.town.residents._rules import make_residents

__all__ = ["imagine_residents", "make_residents", "read_residents", "write_residents"]
