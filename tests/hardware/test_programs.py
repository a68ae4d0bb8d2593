"""`make hardware-tools`, on a PATH that holds only stand-in programs."""

import shutil

import pytest

from hardware import openscad, programs


@pytest.fixture
def add_program(tmp_path, monkeypatch):
    monkeypatch.setattr(openscad, "USUAL_PLACES", ())
    monkeypatch.setenv("CP", shutil.which("cp"))
    monkeypatch.setenv("PATH", str(tmp_path))

    def add(name, script=""):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    add("sudo", 'exec "$@"')
    return add


def test_only_what_is_missing_is_installed_and_only_once(add_program, tmp_path):
    add_program("dot")
    add_program("apt-get", 'cd "$PATH"; echo "$@" >> log; "$CP" dot openscad')
    programs.main()
    programs.main()
    assert (tmp_path / "log").read_text().splitlines() == [
        "update",
        "install -y --no-install-recommends openscad",
    ]


def test_without_a_package_manager_it_says_how(add_program):
    with pytest.raises(SystemExit, match=r"(?s)openscad and graphviz.*macOS.*Windows"):
        programs.main()


def test_a_failed_install_is_reported(add_program):
    add_program("openscad")
    add_program("apt-get", "exit 100")
    with pytest.raises(SystemExit, match="Could not install graphviz"):
        programs.main()
