"""Set wishkey up if need be, and run it: `play`, unless the first argument is another command."""

import io
import signal
import subprocess
import sys
import tomllib
from typing import Any

from tools.launcher.installing import ROOT, ensure_installed
from tools.launcher.pip_command import SetUpFailed
from wishkey.locales import system_codes

LANGUAGES = ROOT / "host" / "wishkey" / "languages"


def main(arguments: list[str]) -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):  # a pipe on Windows is not UTF-8 unless told
        sys.stderr.reconfigure(encoding="utf-8", errors="replace")
    words = _table("en", "launcher", "launcher") | _table(_language(), "launcher", "launcher")

    def say(message: str) -> None:  # standard output is left to the command
        print(f"\n{words[message].format(folder=ROOT)}", file=sys.stderr, flush=True)

    try:
        python = ensure_installed(say)
    except (SetUpFailed, KeyboardInterrupt) as error:
        say(str(error) or "interrupted")
        sys.exit(1)
    if not arguments or arguments[0].startswith("-"):
        say("starting")
        arguments = ["play", *arguments]
    signal.signal(signal.SIGINT, lambda *_: None)  # wishkey gets Ctrl-C too, and needs time to end
    sys.exit(subprocess.call([*python, "-m", "wishkey", *arguments]))


def _language() -> str:
    for code in system_codes():
        for path in sorted(LANGUAGES.glob("*/launcher.toml")):
            if code in _table(path.parent.name, "game", "language")["codes"].split():
                return path.parent.name
    return "en"


def _table(language: str, file: str, name: str) -> dict[str, Any]:
    text = (LANGUAGES / language / f"{file}.toml").read_text(encoding="utf-8-sig")
    return dict(tomllib.loads(text)[name])
