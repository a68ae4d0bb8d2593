"""A picture's emoji, arranged on a backdrop. Pages and PDFs draw the same SVG."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from wishkey.pictures.emoji import artwork, emoji_of

_FOLDER = Path(__file__).parent / "backdrops"
PATTERNS = ("rays", "party", "rings", "stripes")  # the backdrops that suit any wish
_TINTS = ("#ffd98a", "#ffc2d6", "#b5ecd0", "#b9e2ff", "#d9ccff", "#ffcba8")  # for currentColor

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


class Scene(NamedTuple):
    backdrop: str
    picture: str

    def svg(self) -> str:
        """Draw it. The picture seeds what varies, so that a card always looks the same."""
        rng, pieces = Random(self.picture), emoji_of(self.picture)
        places, side = rng.choice(_ARRANGEMENTS[len(pieces)]), rng.choice((-1, 1))
        places_on_side = [(50 + side * (x - 50), y, size, side * a) for x, y, size, a in places]
        x, y, size, _ = places_on_side[0]
        shapes = [
            f'<g transform="translate({50 - 50 * side} 0) scale({side} 1)">',
            backdrops()[self.backdrop].replace("currentColor", rng.choice(_TINTS)),
            "</g>",
            # A glow keeps a dark subject in sight on a dark backdrop.
            *(
                f'<circle cx="{x}" cy="{y}" r="{size * share:.1f}" fill="#fff" fill-opacity=".17"/>'
                for share in (0.56, 0.66)
            ),
        ]
        placed = [
            f'<g transform="translate({x} {y}) rotate({tilt}) scale({size / 36:.3f})'
            f' translate(-18 -18)">{artwork(emoji)}</g>'
            for emoji, (x, y, size, tilt) in zip(pieces, places_on_side, strict=True)
        ]
        body = "".join(shapes + placed[2:] + placed[:2])
        return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>'


@cache
def backdrops() -> dict[str, str]:
    """Return each backdrop's shapes, without the first and last lines of its file."""
    files = sorted(_FOLDER.glob("*.svg"))
    return {one.stem: "".join(one.read_text(encoding="utf-8").splitlines()[1:-1]) for one in files}
