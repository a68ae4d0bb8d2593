"""Draw the built-in cards on sheets in build/cards/: `make cards ARGS="en nb-little"`."""

import sys
from base64 import b64encode
from html import escape
from pathlib import Path

from tools.drivers.page_player import chromium
from wishkey.decks.packs import builtin_deck, builtin_names, scene_of
from wishkey.wish import Wish

FOLDER = Path(__file__).parent.parent / "build" / "cards"
ACROSS, ON_A_SHEET = 10, 50
_STYLE = f"""body {{ display: grid; grid-template-columns: repeat({ACROSS}, 1fr); gap: 6px;
  margin: 6px; font: 14px/1.1 sans-serif; }} img {{ width: 100%; border-radius: 8px; }}"""


def picture_of(wish: Wish) -> str:
    picture = b64encode(scene_of(wish).svg().encode()).decode()
    return f'<img src="data:image/svg+xml;base64,{picture}">'


def _tile(number: int, wish: Wish) -> str:
    return f"<div>{picture_of(wish)}<b>{number}</b> {escape(wish.text)}</div>"


def main(names: list[str]) -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1560, "height": 800})
        for name in names or builtin_names():
            tiles = [_tile(*one) for one in enumerate(builtin_deck(name).wishes, start=1)]
            for at in range(0, len(tiles), ON_A_SHEET):
                page.set_content(f"<style>{_STYLE}</style>{''.join(tiles[at : at + ON_A_SHEET])}")
                page.screenshot(path=FOLDER / f"{name}-{at // ON_A_SHEET + 1}.png", full_page=True)


if __name__ == "__main__":
    main(sys.argv[1:])
