"""The files that make a board a key: the one list for flashing, `--micropython` and the rig."""

import hashlib
import json
import re
import subprocess
import tempfile
from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

import scorekey.about
import shared_rules
from wishkey.boards.models import MODELS, parts_of
from wishkey.catalogue import catalogue, language_name, languages

MAIN = "main.py"
MAIN_MARK = "from scorekey.board import"  # what tells any version of our main.py from another
ABOUT = scorekey.about.FILE
GLYPHS = "scorekey/drawing/round/glyphs.bin"
FOLDERS = ("scorekey", "shared_rules")  # on a board, everything in these is wishkey's
MPY_VERSION = 6  # of every MicroPython since 1.19

# How the names begin of words that most games never need. A key finds the first of them soonest.
_RARE_WORDS = """menu zero_sure tally undo zero_wrong count_wrong points warn wifi no_laptop refused
    table away spare audience update crashed finale beat_deck deck_won forg not_forgotten"""
_FOR_TYPES = "TYPE_CHECKING = False\nif TYPE_CHECKING:"
_PRIVATE_NUMBERS = re.compile(r"^(_[A-Z_, ]+) = (-?\d[\dxA-F_, ]*?)(?:  #.*)?$", re.MULTILINE)


def board_files(model: str = "pico") -> dict[str, bytes]:
    """Return each file by its path on the board, as source. A key's settings are not among them."""
    foreign = set().union(*map(parts_of, MODELS.values())) - parts_of(MODELS[model])
    files = {
        path: data
        for path, data in _firmware().items()
        if foreign.isdisjoint(PurePosixPath(path).with_suffix("").parts)
    }
    about = {"build": build(), "languages": language_names(), "model": MODELS[model]}
    return files | {ABOUT: _json(about)}


@cache
def build() -> str:
    """Name this firmware by its content, so that any change to it prompts an update."""
    digest = hashlib.sha256(_json(MODELS))
    for path, data in sorted(_firmware().items()):
        digest.update(path.encode() + b"\0" + data)
    return digest.hexdigest()[:8]


def language_names() -> dict[str, str]:
    return {code: language_name(code) for code in languages()}


@cache
def key_words(language: str) -> dict[str, str]:
    return catalogue(language).section("key")


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)


def _firmware() -> dict[str, bytes]:
    sources = {MAIN: _main_file()}
    for package in (scorekey, shared_rules):
        folder = Path(package.__path__[0])
        for path in sorted(folder.rglob("*.py")):
            sources[path.relative_to(folder.parent).as_posix()] = path
    files = {name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in sources.items()}
    files[GLYPHS] = Path(scorekey.__path__[0]).parent.joinpath(GLYPHS).read_bytes()
    for code in languages():
        files |= _word_files(code)
    return files


def _word_files(language: str) -> dict[str, bytes]:
    words = key_words(language)
    rare = [name for start in _RARE_WORDS.split() for name in words if name.startswith(start)]
    common = {name: text for name, text in words.items() if name not in rare}
    lines = b"".join(b"%s %s\n" % (name.encode(), _json(words[name])) for name in rare)
    return {
        f"scorekey/words-{language}.json": _json(common),
        f"scorekey/rare-words-{language}.txt": lines,
    }


def _main_file() -> Path:
    # main.py is in no package, so the wheel carries a copy beside this module.
    packed = Path(__file__).with_name("main.py.txt")
    return packed if packed.exists() else Path(scorekey.__path__[0]).parent / MAIN


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


@cache
def compiled_files(model: str = "pico") -> dict[str, bytes]:
    """Return the files as `.mpy`, which starts sooner and takes less heap, if mpy-cross runs."""
    sources = board_files(model)
    with tempfile.TemporaryDirectory(prefix="wishkey-") as folder:
        write_files(sources, Path(folder))
        try:
            return dict(_compiled(path, Path(folder)) for path in sources)
        # mpy_cross exits on import if its program is missing.
        except (ImportError, OSError, SystemExit, ValueError):
            return sources


def _compiled(path: str, folder: Path) -> tuple[str, bytes]:
    import mpy_cross

    if path == MAIN or not path.endswith(".py"):  # start-up never looks for main.mpy
        return path, (folder / path).read_bytes()
    (folder / path).write_text(_with_fewer_names((folder / path).read_text("utf-8")), "utf-8")
    process = mpy_cross.run(path, cwd=folder)
    if process.wait():
        raise subprocess.CalledProcessError(process.returncode, process.args)
    path = path.removesuffix(".py") + ".mpy"
    data = (folder / path).read_bytes()
    if data[1] != MPY_VERSION:
        raise ValueError("mpy-cross is so new that it writes another format")
    return path, data


def _with_fewer_names(source: str) -> str:
    """Let the compiler drop what is only for mypy, and inline private numbers. No line moves.

    Each name costs a key about 30 bytes of heap, and CPython has no `const`.
    """

    def as_const(line: re.Match[str]) -> str:
        pairs = zip(line[1].split(", "), line[2].split(", "), strict=True)
        return "; ".join(f"{name} = const({number})" for name, number in pairs)

    return _PRIVATE_NUMBERS.sub(as_const, source.replace(_FOR_TYPES, "\nif False:"))
