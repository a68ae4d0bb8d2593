"""Runs OpenSCAD on the case's sources, for its meshes and for the sizes that they declare."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

CASE = Path(__file__).parent / "case"

# Installers for macOS and Windows leave the program off the PATH.
USUAL_PLACES = (
    "/Applications/OpenSCAD.app/Contents/MacOS",
    "/Applications/OpenSCAD-2021.01.app/Contents/MacOS",
    r"C:\Program Files\OpenSCAD",
)


class BuildError(Exception):
    """A tool is missing or refused its input."""


def find() -> str | None:
    return shutil.which("openscad") or shutil.which("openscad", path=os.pathsep.join(USUAL_PLACES))


def export(part: str, output: Path, **settings: float) -> None:
    """Write one part of the case as a binary STL, lying as it prints."""
    _run(CASE / "key.scad", output, {"part": part, **settings}, "--export-format", "binstl")


@cache
def sizes(screen: float) -> SimpleNamespace:
    """Every top-level variable of the case's sources, as OpenSCAD works it out."""
    text = "\n".join(path.read_text("utf-8") for path in sorted(CASE.glob("*.scad")))
    pairs = ", ".join(f'["{name}", {name}]' for name in re.findall(r"^(\w+) =", text, re.M))
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "sizes.scad"), Path(folder, "sizes.echo")
        source.write_text(f"include <{(CASE / 'key.scad').as_posix()}>\necho([{pairs}]);", "utf-8")
        _run(source, output, {"screen": screen})
        echoed = output.read_text("utf-8")
    if not echoed.startswith("ECHO: ") or re.search(r"^(WARNING|ERROR)", echoed, re.M):
        raise BuildError(f"OpenSCAD could not read the sizes:\n{echoed}")
    return SimpleNamespace(**dict(json.loads(echoed.removeprefix("ECHO: "))))


def _run(source: Path, output: Path, settings: dict[str, float | str], *options: str) -> None:
    program = find()
    if program is None:
        raise BuildError("OpenSCAD is not installed. Run `make hardware-tools`.")
    defines = [f"-D{name}={json.dumps(value)}" for name, value in settings.items()]
    done = subprocess.run(
        [program, *options, *defines, "-o", str(output), str(source)],
        capture_output=True,
        text=True,
        check=False,
    )
    # OpenSCAD goes on after an unknown variable or a broken polyhedron, and exits with 0.
    if done.returncode or re.search(r"^(WARNING|ERROR)", done.stderr, re.M):
        raise BuildError(f"OpenSCAD failed on {output.name}:\n{done.stderr.strip()}")
