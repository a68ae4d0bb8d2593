from scorekey.key import SETTLE_MS

LATER = 10 * SETTLE_MS


def work(key, gestures):
    """Press at each p, hold at each h, and turn by each digit."""
    for gesture in gestures:
        if gesture == "p":
            key.press(LATER)
        elif gesture == "h":
            key.hold(LATER)
        else:
            key.turn(int(gesture), LATER)
    return key
