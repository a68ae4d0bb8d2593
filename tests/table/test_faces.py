import pytest

from tools.drivers.seeded_table import play_until, seat, seeded_table
from wishkey.bots.characters import CHARACTERS
from wishkey.pictures.emoji import emoji_of
from wishkey.pictures.faces import FACES
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.table import seats
from wishkey.table.playing import prompt_of
from wishkey.table.seating import Holder, Kind
from wishkey.table.table import Table

THREE = [Kind.PHONE] * 3


def after_a_game(table):
    play_until(table, "end")
    table.reopen_lobby()
    return dict(zip(table.names, table.faces, strict=True))


def test_every_face_has_artwork_and_a_colour_of_its_own_and_every_bot_a_face():
    assert all(emoji_of(face.emoji) == [face.emoji] for face in FACES.values())
    assert len({face.colour for face in FACES.values()}) == len(FACES)
    assert set(CHARACTERS) < set(FACES)


def test_no_two_at_a_table_share_a_face_however_often_one_changes():
    table, seen = seeded_table(), set()
    first, *_ = seat(table, [Kind.PHONE] * 7 + [Kind.BOT])
    turn = prompt_of(table, first).turn
    for _ in range(12):
        seats.change_face(table, 0)
        seen.add(table.faces[0])
        assert len(set(table.faces)) == 8
    assert (len(seen), table.faces[7], prompt_of(table, first).turn) == (10, "Pixel", turn)
    with pytest.raises(Refusal, match="bot_name"):
        seats.change_face(table, 7)


def test_a_face_and_a_voice_come_back_with_their_player_in_any_seat(tmp_path):
    table = seeded_table(db=Database(tmp_path / "games"))
    seat(table, THREE)
    seats.change_face(table, 1)
    seats.choose_speech(table, 1, True)
    faces = after_a_game(table)
    table.household.db.close()
    table = seeded_table(db=Database(tmp_path / "games"))
    seat(table, THREE, names=["Zoe", "Sam", "Ola"])
    assert table.faces[1:] == [faces["Sam"], faces["Ola"]]
    assert table.faces[0] not in faces.values()
    assert [one.speech for one in table.seating.seats] == [False, False, True]
    table.household.db.close()


def test_faces_follow_names_that_are_swapped_and_stay_with_a_name_put_right():
    table = seeded_table()
    seat(table, THREE)
    one, other, last = table.faces
    seats.swap(table, 0, 1)
    seats.rename(table, 2, "Sammy")
    assert table.faces == [other, one, last]


def test_of_two_who_remember_one_face_the_first_to_sit_has_it():
    table = seeded_table()
    seat(table, THREE)
    face = after_a_game(table)["Maja"]
    seat(table, THREE, names=["Zoe", "Ola", "Sam"])
    while table.faces[0] != face:
        seats.change_face(table, 0)
    seats.sit(table, Holder.new(Kind.PHONE), "Maja")
    assert (table.faces[0], len(set(table.faces))) == (face, 4)


def test_a_seating_that_was_stored_without_faces_gets_them():
    table = seeded_table()
    seat(table, [Kind.PHONE, Kind.KEY, Kind.BOT])
    db = table.household.db
    note = db.note("seating.0")
    for one in note["seats"]:
        del one["face"], one["speech"]
    db.keep_note("seating.0", note)
    assert len({*Table(table.household).faces} & {*FACES}) == 3
