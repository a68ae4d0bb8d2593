"""A picture's emoji, arranged on a backdrop. Pages and PDFs draw the same layers."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from wishkey.pictures.emoji import artwork, emoji_of

_FOLDER = Path(__file__).parent / "backdrops"
PATTERNS = ("rays", "party", "rings", "stripes")  # the backdrops that suit any wish
_TINTS = ("#ffd98a", "#ffc2d6", "#b5ecd0", "#b9e2ff", "#d9ccff", "#ffcba8")  # for currentColor
# A glow keeps a dark subject in sight on a dark backdrop.
_GLOW = "".join(
    f'<circle cx="66" cy="66" r="{r}" fill="#fff" fill-opacity=".17"/>' for r in (56, 66)
)
# These are drawn on a rectangle of water, which a pool behind them rounds off.
_AFLOAT = ("⛵", "⛴", "🚢", "🛳", "🚤", "🛥", "🛶", "🚣", "🏊")
_POOL = '<ellipse cx="27" cy="39" rx="27" ry="8.5" fill="#55acee"/>'

# In a square of 100, the centre, size and tilt of each emoji: the subject, what stands beside it,
# and what floats above. Any of them may be mirrored.
_ARRANGEMENTS = {
    1: (((50, 52, 68, 0),), ((50, 52, 66, 7),)),
    2: (
        ((40, 46, 60, -4), (75, 71, 38, 6)),
        ((38, 56, 60, 0), (76, 40, 37, 10)),
        ((60, 49, 62, 4), (24, 69, 38, -6)),
    ),
    3: (
        ((43, 50, 58, -3), (77, 74, 35, 5), (80, 22, 26, 12)),
        ((56, 52, 58, 3), (22, 74, 35, -5), (21, 21, 26, -10)),
        ((51, 53, 56, 0), (20, 75, 33, -8), (81, 20, 27, 10)),
        ((36, 59, 56, 0), (77, 68, 37, 4), (63, 21, 28, 8)),
        ((59, 44, 58, 6), (27, 71, 39, 0), (18, 24, 24, -14)),
    ),
}


class Layer(NamedTuple):
    """Shapes that are drawn in a square of `side`, and where that goes in the scene."""

    shapes: str
    side: int
    x: float = 50
    y: float = 50
    size: float = 100
    tilt: float = 0


class Scene(NamedTuple):
    backdrop: str
    picture: str

    def layers(self) -> list[Layer]:
        """Return the backdrop, then all that is on it. The picture seeds what varies."""
        rng, pieces = Random(self.picture), emoji_of(self.picture)
        places, mirror = rng.choice(_ARRANGEMENTS[len(pieces)]), rng.choice((-1, 1))
        shapes = backdrops()[self.backdrop].replace("currentColor", rng.choice(_TINTS))
        backdrop = f'<g transform="translate({50 - 50 * mirror} 0) scale({mirror} 1)">{shapes}</g>'
        placed = [
            Layer(artwork(emoji), 36, 50 + mirror * (x - 50), y, size, mirror * tilt)
            for emoji, (x, y, size, tilt) in zip(pieces, places, strict=True)
        ]
        # A card has its badge in the top left corner.
        placed[2:] = [one._replace(x=max(one.x, 28)) for one in placed[2:]]
        glow = Layer(_GLOW, 132, placed[0].x, placed[0].y, 1.32 * placed[0].size)
        pools = [
            one._replace(shapes=_POOL, side=54, size=1.5 * one.size)
            for emoji, one in zip(pieces, placed, strict=True)
            if emoji.startswith(_AFLOAT)
        ]
        return [Layer(backdrop, 100), glow, *pools, *placed[2:], *placed[:2]]

    def svg(self) -> str:
        body = "".join(
            f'<g transform="translate({x} {y}) rotate({tilt}) scale({size / side:.3f})'
            f' translate({-side // 2} {-side // 2})">{shapes}</g>'
            for shapes, side, x, y, size, tilt in self.layers()
        )
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'


@cache
def backdrops() -> dict[str, str]:
    """Return each backdrop's shapes, without the first and last lines of its file."""
    files = sorted(_FOLDER.glob("*.svg"))
    return {one.stem: "".join(one.read_text(encoding="utf-8").splitlines()[1:-1]) for one in files}
