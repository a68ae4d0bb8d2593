"""What import-linter cannot see: where certain words may be written."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def files_with(pattern, *folders):
    paths = (path for folder in folders for path in (ROOT / folder).rglob("*"))
    return {
        path.relative_to(ROOT).as_posix()
        for path in paths
        if path.suffix in (".py", ".pyi", ".html", ".js", ".css", ".toml")
        and re.search(pattern, path.read_text(encoding="utf-8"))
    }


@pytest.mark.parametrize(
    ("pattern", "homes"),
    [
        (r"\b(SELECT|INSERT|UPDATE \w+ SET|DELETE FROM|CREATE TABLE|PRAGMA)\b", ["store"]),
        (r"\bhousehold\.db\b", ["household", "table", "cli", ""]),  # which open it
    ],
)
def test_the_database_is_reached_from_few_folders(pattern, homes):
    folders = {Path(path).parent.as_posix() for path in files_with(pattern, "host")}
    assert folders == {Path("host/wishkey", home).as_posix() for home in homes}


def test_a_moves_name_is_spelt_in_at_most_four_files():
    found = files_with("take_back", "firmware", "host", "shared_rules", "tools")
    assert "shared_rules/asks.py" in found
    assert len(found) <= 4, found
