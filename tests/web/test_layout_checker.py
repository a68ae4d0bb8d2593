import pytest

from tools.drivers.layout import faults

NAME = "Wilhelmina"
ROW = "display: flex; width: 200px; overflow-x: auto; white-space: nowrap"
HAND = f'<div style="{ROW}; margin-left: 90px; scroll-snap-type: x mandatory">'
CARDS = f'<p style="flex: 0 0 150px">{NAME}</p>' * 5
ICON_BUTTON = '<button class="round" aria-label="Sounds" style="height: 20px"></button>'
STAGE = '<div id="stage" style="height: 50px; container-type: size">'


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context(viewport={"width": 400, "height": 300}) as context:
        yield context.new_page()


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        (f'<p style="width: 2em; overflow: hidden; text-overflow: ellipsis">{NAME}', "clipped"),
        (f'<p style="height: 0; background: gold">{NAME}', "clipped"),
        (f'<input style="width: 2em" value="{NAME}">', "clipped"),
        (f'<input style="width: 2em" placeholder="{NAME}">', "clipped"),
        (f'<select style="width: 2em"><option>{NAME}</select>', "clipped"),
        (f'<p style="width: 1em; overflow-wrap: anywhere">{NAME}', "vertical"),
        (f'<p style="margin-left: 380px">{NAME}', "off screen"),
        (f'<p style="margin: 0">{NAME}<p style="margin-top: -1em">{NAME}', "overlapping"),
        (f'<p style="margin: 0 0 -1em">{NAME}</p>{ICON_BUTTON}', "overlapping"),
        (f'<p style="pointer-events: none">{ICON_BUTTON}', "unclickable"),
        ('<p style="width: 2.4em; overflow-wrap: anywhere">Comet', "broken"),
        (f'{STAGE}<div style="height: 60px"></div>', "spilling"),
        (f'<div style="{ROW}"><p style="margin-left: 190px">{NAME}', "clipped"),
        (f'{HAND}{CARDS}<p style="flex: 0 0 2em; overflow: hidden">{NAME}', "clipped"),
        (f'{HAND}{CARDS}<p style="margin-right: 99px">{NAME * 3}', "clipped"),
        (f'{HAND}<p style="margin-left: -6px">{NAME}', "clipped"),
    ],
)
def test_each_kind_of_fault_is_found(page, html, fault):
    page.set_content(html)
    assert [found.partition(":")[0] for found in faults(page)] == [fault]


def test_a_hand_may_be_swiped_sideways(page):
    page.set_content(HAND + CARDS)
    for left in (0, 300, 999):
        page.evaluate("left => document.querySelector('div').scrollTo(left, 0)", left)
        assert faults(page) == []


def test_text_below_the_screen_is_a_fault_only_where_nobody_scrolls(page):
    page.set_content(f'<p style="line-height: 1">{NAME}<br>{NAME}<p style="margin-top: 300px">Ola')
    assert (faults(page), faults(page, one_screen=True)) == ([], ["off screen: Ola"])
