import doctest
import json
import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from scorekey import settings
from scorekey.key import SETTLE_MS
from shared_rules import wire
from shared_rules.asks import ASKS
from shared_rules.house_rules import HOUSE_RULES
from wishkey.boards.models import MODELS
from wishkey.sim.simulated_key import new_key

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def table_under(heading, number=0):
    """Return the rows of a table in wire.md, without its head."""
    section = text_of("wire.md").split(f"## {heading}\n")[1]
    lines = re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE)[number].splitlines()[2:]
    return [[cell.replace("`", "").strip() for cell in line.split("|")[1:-1]] for line in lines]


def named_in(rows):
    return {name for row in rows for name in row[0].split(", ")}


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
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


def test_the_wire_page_has_the_table_of_asks():
    assert table_under("Asks") == list(map(list, ASKS))


def test_the_wire_page_explains_every_field_and_move_of_the_asks():
    fields = {field for ask in ASKS for field in ask.fields.split()}
    assert named_in(table_under("Asks", 1)) == fields - named_in(table_under("The view"))
    moves = {move for ask in ASKS for move in f"{ask.press} {ask.hold}".split()}
    assert named_in(table_under("Moves")) == moves


def test_the_wire_page_has_the_table_of_house_rules():
    assert table_under("House rules") == [
        [name, " ".join(map(json.dumps, values)), json.dumps(default), ask or ""]
        for name, values, default, ask in HOUSE_RULES
    ]


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_source_file_that_is_named_exists(page):
    paths = re.findall(r"`(\w[\w/]*/\w+\.(?:pyi?|js|html))`", page.read_text(encoding="utf-8"))
    roots = [
        ROOT / name for name in (".", "firmware", "firmware/scorekey", "host/wishkey", "hardware")
    ]
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []


def test_every_setting_is_documented():
    names = {name for model in MODELS.values() for name in settings.complete({}, model)}
    assert [name for name in names if f"`{name}`" not in text_of("key-setup.md")] == []
