"""Print how hard vlnce's generated episodes are or, given one of R2R-CE's episode files, how hard those are."""

import argparse
import json
import re
from pathlib import Path
from statistics import fmean

from askway.tasks.vlnce import Vlnce

# Nothing but a flight of stairs takes a route this far up or down.
STAIRS_RISE_M = 1.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("episodes", nargs="?", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limit", type=int, default=200, help="how many episodes to generate")
    options = parser.parse_args()
    if options.episodes:
        chosen = Vlnce(data=options.episodes.parent).read(options.episodes)
        walks_m = [each.stated_m for each in chosen.episodes if each.stated_m]
    else:
        task = Vlnce()
        chosen = task.generate(seed=options.seed, count=options.limit)
        walks_m = [task.measure(each, task.standstill(each))["ne"] for each in chosen.episodes]
    heights_m = [[z for _, _, z in each.route] for each in chosen.episodes]
    words = [re.findall(r"[a-z]+", each.instruction.lower()) for each in chosen.episodes]
    figures = {
        "fingerprint": chosen.fingerprint,
        "episodes": len(chosen.episodes),
        "houses": len({each.scene for each in chosen.episodes}),
        "shortest_walk_m": {"mean": fmean(walks_m), "least": min(walks_m), "most": max(walks_m)},
        "with_stairs": fmean(max(each) - min(each) > STAIRS_RISE_M for each in heights_m),
        "words": fmean(map(len, words)),
        "different_words_in_first_200": len(set().union(*words[:200])),
    }
    print(json.dumps(figures, indent=1))


if __name__ == "__main__":
    main()
