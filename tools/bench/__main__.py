"""`make bench`: run every benchmark, or those named, as in `make bench ARGS="page store"`."""

import sys
from importlib import import_module

from tools.pico.image import NoImage

NAMES = (
    "page",
    "show",
    "room",
    "store",
    "busy",
    "flood",
    "decks",
    "bots",
    "growth",
    "screen",
    "heap",
    "round",
    "dial",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(NAMES):
        sys.exit(f"There is no benchmark {min(unknown)!r}. Choose among: {' '.join(NAMES)}")
    for name in names or NAMES:
        benchmark = import_module(f"tools.bench.{name}")
        print(f"\n{name}: {benchmark.__doc__}".partition("\n\n")[0], end="\n\n", flush=True)
        try:
            benchmark.run()
        except NoImage as error:
            print(f"Left out. {error}")
        sys.stdout.flush()


if __name__ == "__main__":
    main(sys.argv[1:])
