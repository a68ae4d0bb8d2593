import doctest
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from scorekey import settings
from scorekey.key import SETTLE_MS
from shared_rules import wire
from wishkey.sim.simulated_key import new_key

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    links = map(urlsplit, re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text(encoding="utf-8")))
    for link in (link for link in links if not link.scheme):
        target = page.parent / link.path if link.path else page
        assert target.exists(), link.path
        assert not link.fragment or link.fragment in anchors(target), link.fragment


def test_the_python_examples_give_what_they_show():
    failed, tried = doctest.testfile(str(ROOT / "docs" / "interfaces.md"), module_relative=False)
    assert (failed, tried) == (0, 4)


def test_a_key_says_the_wire_pages_lines():
    key, now = new_key({}, 0), 0
    key._build, lines = "de75150e", re.findall(r"^#wk.*\n", text_of("wire.md"), re.MULTILINE)
    for line in map(str.encode, lines):
        if line.startswith(b"#wk1>"):
            key.receive(line, now)
            continue
        if b'"move"' in line:
            key.turn(3, now)
            key.press(now := SETTLE_MS)
        said = wire.decode(wire.TO_LAPTOP, key.status_line(now))
        assert said == wire.decode(wire.TO_LAPTOP, line)
    assert len(lines) == 5


def test_every_setting_is_documented():
    assert [name for name in settings.complete({}) if f"`{name}`" not in text_of("keys.md")] == []
