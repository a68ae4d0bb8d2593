from types import SimpleNamespace

import pytest

from scorekey.key import DIM_AFTER_MS
from wishkey.web.framework.pages import render
from wishkey.web.phones.site import Phones
from wishkey.web.table.page import context


def table_page(room):
    state = SimpleNamespace(room=room, phones=Phones(room, 0), watch_only=False)
    fields = context(SimpleNamespace(app=SimpleNamespace(state=state)), room.table)
    return render("table/body.html", room.table.say, **fields)


@pytest.mark.parametrize("radio", [{"state": "linked"}, {}])
def test_the_table_page_explains_a_paired_keys_dark_screen_until_it_is_touched(room, line, radio):
    key, seen = line("k1").say(radio=radio), []
    for waited, gestures in ((DIM_AFTER_MS - 1, 0), (1, 0), (1, 1)):
        room.skipped_ms += waited
        key.say(radio=radio, gestures=gestures)
        seen.append("Player 1: is your key dark?" in table_page(room))
    assert seen == [False, bool(radio), False]
