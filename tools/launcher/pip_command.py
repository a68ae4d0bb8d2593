"""Runs pip for one environment, whatever the user has set pip to do elsewhere."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path

# What pip may fetch, and how it gets there. Its other settings, such as `user`, `target` and
# `no-deps`, were meant for other installs, and would break this one.
_KEPT = re.compile(
    r"PIP_((EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|(BUILD_)?CONSTRAINT|UPLOADED_PRIOR_TO|PROXY"
    r"|(CLIENT_)?CERT|TRUSTED_HOST|KEYRING_PROVIDER|USE_FEATURE|(DEFAULT_)?TIMEOUT|(NO_)?CACHE_DIR)"
)
_SETTING = re.compile(r"^(?:global|install)\.([\w-]+)=(.+)$", re.MULTILINE)
# pip's exit code is the same for every fault, so only its words can tell.
_NETWORK_FAULT = re.compile(
    r"retrying|connection ?(error|broken|reset)|timed out|incomplete.download", re.IGNORECASE
)
_INSTALL = "install --disable-pip-version-check --no-input --no-compile --retries 2"


class SetUpFailed(Exception):
    """Its text is the name of the message that says what to do."""


class Pip:
    def __init__(self, command: list[str], project: Path) -> None:
        self._command, self._project = command, project
        self._environment = {
            name: value
            for name, value in os.environ.items()
            # pip would take a library on the PYTHONPATH for installed.
            if _KEPT.fullmatch(name) or not name.startswith(("PIP_", "PYTHONPATH"))
        } | {"PYTHONIOENCODING": "utf-8"}
        self._environment = self._configured() | self._environment | {"PIP_CONFIG_FILE": os.devnull}

    def install(self, *arguments: str) -> None:
        failure = "not_installed"
        with subprocess.Popen(
            [*self._command, *_INSTALL.split(), "--constraint", "constraints.txt", *arguments],
            cwd=self._project,
            env=self._environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            for line in process.stdout or ():
                print(line, end="", file=sys.stderr, flush=True)
                if _NETWORK_FAULT.search(line):
                    failure = "offline"
        if process.returncode:
            raise SetUpFailed(failure)

    def _configured(self) -> dict[str, str]:
        """Return the settings to keep from pip's own files, as environment variables."""
        listing = subprocess.run(
            [*self._command, "config", "list"],
            env=self._environment
            | {"PIP_CONFIG_FILE": os.environ.get("PIP_CONFIG_FILE", "")}
            | {"PIP_USER": "0", "PIP_QUIET": "0"},  # in a file, these would cut the list short
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        if listing.returncode:
            print(listing.stdout, file=sys.stderr)
            raise SetUpFailed("not_installed")
        return {
            variable: ast.literal_eval(value)
            for name, value in _SETTING.findall(listing.stdout)
            if _KEPT.fullmatch(variable := "PIP_" + name.upper().replace("-", "_"))
        }
