"""The parts list adds up, and the guide agrees with it and with the models."""

import csv
import re
from decimal import Decimal
from pathlib import Path

from hardware import electronics, openscad, power, wiring
from hardware.assembly import assemble, assemble_on_batteries
from hardware.outputs import OUTPUTS
from hardware.solids import union

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "guide" / "build-a-key.md").read_text("utf-8")
CASE_PAGE = (ROOT / "docs" / "guide" / "case.md").read_text("utf-8")
BATTERY_PAGE = (ROOT / "docs" / "guide" / "batteries.md").read_text("utf-8")
DESIGN_PAGE = (ROOT / "docs" / "hardware.md").read_text("utf-8")
PARTS = list(csv.DictReader((ROOT / "hardware" / "bom.csv").read_text("utf-8").splitlines()))


def cost(column, *needed_for):
    return sum(Decimal(part[column]) for part in PARTS if part["needed_for"] in needed_for)


def test_each_line_of_the_parts_list_is_filled_in_and_adds_up():
    for part in PARTS:
        assert None not in part, "a stray comma"
        assert all(part.values())
        assert Decimal(part["set_of_four"]) >= 4 * Decimal(part["one_key"])
        for count in ("one_key", "set_of_four"):
            assert Decimal(part[f"usd_{count}"]) == Decimal(part[count]) * Decimal(part["usd_each"])


def test_a_cased_key_costs_under_15_dollars():
    assert cost("usd_one_key", "every key", "case", "table") < 15


def test_the_guide_quotes_the_parts_lists_totals():
    for build, groups in [("Bare", ["every key"]), ("Cased", ["every key", "case"])]:
        one, four = cost("usd_one_key", *groups), cost("usd_set_of_four", *groups, "table")
        assert re.search(rf"^\| {build} .*\| US\${one:.2f} \| US\${four:.0f} \|", GUIDE, re.M)


def test_a_key_on_batteries_costs_under_22_dollars_as_its_page_says():
    one = cost("usd_one_key", "every key", "case", "batteries")
    assert one < 22
    assert f"US${one:.2f}" in BATTERY_PAGE
    assert f"US${cost('usd_one_key', 'batteries'):.2f}" in BATTERY_PAGE


def listed(word, *needed_for):
    chosen = [part for part in PARTS if word in part["item"] and part["needed_for"] in needed_for]
    return sum(int(part["one_key"]) for part in chosen)


def test_the_parts_list_has_as_many_screws_and_wires_as_the_model():
    screws = electronics.screws(openscad.sizes(1.3)).values()
    assert listed("screw", "case") == sum(len(group.pieces) for group in screws)
    assert listed("jumper", "every key") == len(wiring.wires())


def test_the_parts_list_has_as_many_screws_and_wires_as_the_model_on_batteries():
    screws = power.screws(openscad.sizes(1.3)).values()
    assert listed("screw", "case", "batteries") == sum(len(group.pieces) for group in screws)
    assert listed("jumper", "batteries") == len(wiring.battery_wires())


def test_each_battery_life_follows_from_the_figures_beside_it():
    (capacity,) = re.findall(r"give \*\*([\d,]+) mAh", DESIGN_PAGE)
    rows = re.findall(r"\| (\d+) mA \| (\d+) mA \| (\d+) mA \| (\d+) hours \|", DESIGN_PAGE)
    assert len(rows) == 4
    for board, screen, total, hours in (map(int, row) for row in rows):
        assert board + screen == total
        assert hours == int(capacity.replace(",", "")) // total
    assert f"{rows[0][-1]} hours of steady play" in BATTERY_PAGE


def test_the_battery_page_gives_the_keys_real_size():
    key = assemble_on_batteries(1.3)
    x0, y0, z0, x1, y1, z1 = union([key["box"].solid, key["front"].solid]).bounding_box()
    assert f"{x1 - x0:.0f} x {y1 - y0:.0f} x {z1 - z0:.0f} mm" in BATTERY_PAGE


def test_the_case_page_gives_the_cases_real_size():
    key = assemble(1.3)
    x0, y0, z0, x1, y1, z1 = union([key["back"].solid, key["front"].solid]).bounding_box()
    assert f"{x1 - x0:.0f} x {y1 - y0:.0f} x {z1 - z0:.0f} mm" in CASE_PAGE


def test_the_case_page_names_only_sizes_that_exist():
    names = set(re.findall(r"`([a-z]+(?:_[a-z]+)+)`", GUIDE + CASE_PAGE + BATTERY_PAGE))
    assert names
    assert names <= set(vars(openscad.sizes(1.3)))


def test_the_guide_links_to_every_output_and_to_no_missing_hardware_file():
    links = re.findall(r"\]\(\.\./\.\./(hardware/[^)]*)\)", GUIDE + CASE_PAGE + BATTERY_PAGE)
    linked = {ROOT / link for link in links}
    assert {output.path for output in OUTPUTS} <= linked
    assert [path for path in linked if not path.exists()] == []
