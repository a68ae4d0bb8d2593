"""`make hardware`: rebuilds every output, then checks that the parts still fit."""

import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import ParseError

from hardware import assembly, fit, openscad
from hardware.outputs import OUTPUTS, Output


def refresh(output: Output) -> bool:
    """Replace the file only if it is out of date, so that an idle build changes nothing."""
    with tempfile.TemporaryDirectory() as folder:
        fresh = Path(folder, output.path.name)
        output.make(fresh)
        # A copy that is missing or damaged is out of date too.
        with suppress(openscad.BuildError, OSError, ValueError, ParseError):
            if output.same(fresh, output.path):
                return False
        output.path.parent.mkdir(exist_ok=True)
        shutil.copyfile(fresh, output.path)
    return True


def faults(screen: float) -> list[str]:
    s = openscad.sizes(screen)
    cabled, on_batteries = assembly.assemble(screen), assembly.assemble_on_batteries(screen)
    clashes = fit.clashes(cabled) | fit.clashes(on_batteries)
    crowding = fit.near_antenna(on_batteries, s)
    return [
        *(f"{' and '.join(sorted(p))} overlap by {v:.1f} mm3" for p, v in clashes.items()),
        *(f"{name} covers part of the picture" for name in fit.in_the_way(cabled, s, tilt=0)),
        *(f"{name}: only {gap:.1f} mm from the antenna" for name, gap in crowding.items()),
    ]


def main() -> None:
    for output in OUTPUTS:
        state = "built" if refresh(output) else "current"
        print(f"{state:8}hardware/{output.path.parent.name}/{output.path.name}", flush=True)
    found = [f"{size} inch screen: {fault}" for size in assembly.SCREENS for fault in faults(size)]
    if found:
        sys.exit("\n".join(["These parts do not fit:", *found]))
    print("Everything fits, with either screen and either back.")


if __name__ == "__main__":
    try:
        main()
    except openscad.BuildError as error:
        sys.exit(str(error))
