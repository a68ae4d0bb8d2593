"""A whole game in the engines of Safari and Firefox. The pictures go in build/browsers/."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from tools.browsers.engines import ENGINES, ROOT, isolated

pytestmark = pytest.mark.browsers


@pytest.mark.parametrize("engine", ENGINES)
def test_a_table_and_a_phone_play_a_game_through_lost_wifi_and_quit(engine, tmp_path, capsys):
    command = isolated([sys.executable, "-m", "tools.browsers.whole_game", engine])
    with (tmp_path / "output").open("w+") as output:
        process = subprocess.Popen(command, cwd=ROOT, stdout=output, start_new_session=True)
        try:
            status = process.wait(400)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)  # a browser that has hung
        output.seek(0)
        printed = output.read()
    assert status == 0, printed
    outcome = json.loads(printed.splitlines()[-1])
    with capsys.disabled():
        print(f" {engine} {outcome['version']} ", end="")
    record = outcome["record"]
    assert (record["finished"], record["players"][0]["name"]) == (True, "Bjørn")
    assert outcome["moves_by_phone"] >= len(record["rounds"]) * len(("give", "rank", "count"))
    assert outcome["faults"] == []
    assert not outcome["asks_for_click"]
    if engine == "webkit":  # Firefox starts no sound on a machine that has no sound card
        assert outcome["notes"] > 0
