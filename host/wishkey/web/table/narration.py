"""What the table page says: whom it is waiting for, and what they should do."""

from shared_rules.ranking import SLOTS
from wishkey.engine.views import Phase, TableView
from wishkey.engine.way import Banner
from wishkey.refusal import Refusal
from wishkey.table import lobby
from wishkey.table.bot_seats import bot_has_floor, characters
from wishkey.table.floor import may_go_on, next_speaker
from wishkey.table.seating import Kind
from wishkey.table.table import Table
from wishkey.ways import ways_of

_MOST_NAMED = 4  # in a headline; the list of players marks them all


def _waiting_for(table: Table, names: list[str]) -> str:
    if len(names) > _MOST_NAMED:
        return table.say("banner.waiting_for_many", number=len(names))
    return table.say("banner.waiting", names=table.say.join(names))


def lobby_banner(table: Table) -> Banner:
    say, reason = table.say, lobby.why_not_start(table.seating, table.absent)
    if len(characters(table)) == len(table.seating.seats):  # nobody, or only bots
        return Banner(say("banner.welcome"), say("advice.welcome"))
    if reason is None and table.household.settings.hosted:
        return Banner(say("banner.all_ready"), say("seat.host_starts"))
    if reason is None:
        has_key = any(seat.holder.has_dial for seat in table.seating.seats)
        return Banner(say("banner.all_ready"), say("advice.start" if has_key else "advice.click"))
    if reason not in ("not_ready", "someone_absent"):
        return Banner(say("banner.nearly"), say.explain(Refusal(reason)))
    seats = zip(table.names, table.seating.seats, strict=True)
    late = {name: seat for name, seat in seats if not seat.ready or seat.holder in table.absent}
    advice = "advice.pick_name" if any(seat.asks_name for seat in late.values()) else "advice.zero"
    if all(seat.holder in table.absent for seat in late.values()):
        has_key = any(seat.holder.has_dial for seat in late.values())
        advice = "advice.plug_in" if has_key else "advice.wake_phone"
        if all(seat.holder.kind is Kind.TABLET for seat in late.values()):
            advice = "advice.wake_tablet"
        if any(seat.holder.id in table.household.pairings.by_id for seat in late.values()):
            advice = "advice.switch_on"
    return Banner(_waiting_for(table, list(late)), say(advice))


def game_banner(table: Table, view: TableView) -> Banner:
    say, names = table.say, table.names
    waiting = _waiting_for(table, [names[seat] for seat in view.waiting_for])
    speaker = "" if view.speaker is None else names[view.speaker]
    for way in ways_of(view.rules):
        if own := way.banner(view, say):
            return own
    match view.phase:
        case Phase.SHARE if view.speaker is not None:
            headline = say("banner.sharing", name=speaker)
            has_shown_all = any(stars == SLOTS[-1] for _, stars in view.round.shown[view.speaker])
            step = "hand_back" if has_shown_all else "show"
            advice, bot_advice = f"advice.{step}", "advice.bot_show"
            if view.choice:
                words = f"choose.{view.choice.move}"
                headline = say(f"{words}.title", name=names[view.choice.about])
                advice, bot_advice = f"{words}.advice", f"{words}.bot_advice"
            if bot_has_floor(table):
                return Banner(headline, say(bot_advice), "nudge")
            return Banner(headline, say(advice, name=speaker))
        case Phase.SHARE if (seat := next_speaker(table)) is not None:
            people = [n for n in view.waiting_for if table.seating.seats[n].holder.is_person]
            advice = "advice.share" if len(people) > 1 else "advice.share_alone"
            return Banner(say("banner.next", name=names[seat]), say(advice, name=names[seat]))
        case Phase.SHARE:
            seats = [n for n in view.waiting_for if table.seating.seats[n].holder.is_person]
            return Banner(_waiting_for(table, [names[seat] for seat in seats]), say("advice.rank"))
        case Phase.REVEAL:
            is_anyones = all(may_go_on(table, seat) for seat in range(view.players))
            advice = say("advice.go_on" if is_anyones else "advice.speaker_goes_on", name=speaker)
            return Banner(say("banner.reveal", name=speaker), advice, "go_on")
        case Phase.RESULT if view.is_about_to_end:
            return Banner(say("seat.drumroll"), say("advice.go_on"), "go_on")
        case Phase.RESULT:
            headline = say("banner.result", number=len(view.rounds))
            return Banner(headline, say("advice.go_on"), "go_on")
        case Phase.END:
            winners = say.join(names[seat] for seat in view.winners)
            headline = say("banner.won", count=len(view.winners), names=winners)
            advice = "room.well_played" if table.household.settings.hosted else "advice.end"
            return Banner(headline, say(advice), "rematch")
    return Banner(waiting, say(f"advice.{view.phase}"))
