"""What kind of dial a key has, from what its pins did during a known turn."""

from collections.abc import Sequence

CLICKS = 5  # odd, so that no count of a half-step dial is also a count of a full-step one


def dial_settings(steps: int, levels: Sequence[int]) -> dict[str, object] | None:
    """Return the settings under which `steps` quarter steps, ending at `levels`, are CLICKS
    clicks clockwise. Return None if no dial would have done that."""
    steps_per_click, spare = divmod(abs(steps), CLICKS)
    a, b = levels
    if spare or steps_per_click not in (1, 2, 4) or (a != b and steps_per_click > 1):
        return None
    return {
        "steps_per_click": steps_per_click,
        "rest_level": a if steps_per_click == 4 else 1,  # the others rest at both levels in turn
        "reversed": steps < 0,
    }
