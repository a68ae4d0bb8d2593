"""The cookies that lead a phone back to its seat, and a TV or a tablet to its table."""

SEAT, WATCH, TABLET = "wishkey-seat", "wishkey-watch", "wishkey-tablet"
_LIFE_S = 30 * 24 * 3600


def keeping(name: str, token: str) -> dict[str, str]:
    """Return the header that sets a cookie, or starts its life afresh."""
    return {"set-cookie": f"{name}={token}; HttpOnly; Max-Age={_LIFE_S}; Path=/; SameSite=lax"}
