from scorekey.key import SETTLE_MS
from tools.screens import press_when_seen

LATER = 10 * SETTLE_MS


def work(key, gestures, now=LATER):
    """Press at each p, hold at each h, turn by each digit, and turn back at each <."""
    for gesture in gestures:
        if gesture == "p":
            press_when_seen(key, now)
        elif gesture == "h":
            key.hold(now)
        else:
            key.turn(-1 if gesture == "<" else int(gesture), now)
    return key
