"""The cookies that lead a phone back to its seat, and a TV to the table."""

SEAT, WATCH = "wishkey-seat", "wishkey-watch"
_LIFE_S = 30 * 24 * 3600


def keeping(name: str, token: str) -> dict[str, str]:
    """Return the header that sets a cookie, or starts its life afresh."""
    return {"set-cookie": f"{name}={token}; HttpOnly; Max-Age={_LIFE_S}; Path=/; SameSite=lax"}
