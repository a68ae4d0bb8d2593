"""`python -m tools.soak`: play many seeded games over all cores, and name any seed that fails."""

import argparse
import logging
import sys
import time
import traceback
from collections import Counter
from multiprocessing import Pool

from tools.soak.run_game import play

_FAILURES_SHOWN = 5


def attempt(seed: int) -> tuple[int, Counter[str], str]:
    """Return a game's seed, what happened in it, and how it failed if it did."""
    logging.disable()
    try:
        return seed, play(seed), ""
    except Exception:
        return seed, Counter(), traceback.format_exc(limit=-4)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.soak", description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0, help="of the first game; the rest follow")
    parser.add_argument("--jobs", type=int, help="processes; by default one for each core")
    options = parser.parse_args(arguments)
    seeds = range(options.seed, options.seed + options.games)
    started, happened, failed = time.monotonic(), Counter[str](), 0
    with Pool(options.jobs) as pool:
        results = pool.imap(attempt, seeds, chunksize=10)
        for done, (seed, tally, failure) in enumerate(results, start=1):
            happened += tally
            failed += bool(failure)
            if failure:
                print(failure if failed <= _FAILURES_SHOWN else failure.splitlines()[-1])
                print(f'Seed {seed} failed. Repeat it: make soak ARGS="--seed {seed} --games 1"')
            if done % 1000 == 0:
                print(f"{done:,} games, {failed} failed", file=sys.stderr)
    for what, count in sorted(happened.items()):
        print(f"{count:>12,}  {what}")
    print(f"{len(seeds):,} simulated games in {time.monotonic() - started:.0f} s: {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
