"""The views that a key is sent, for mypy on both sides of the wire. No board gets this file."""

from typing import NotRequired, TypedDict

# On the wire, a tuple is a list. Only a key with a colour screen is sent pictures, by their ids.
Wish = tuple[str, str | None] | tuple[str, str | None, str]  # its text, category and picture
Face = tuple[str, str]  # its colour and picture
Breaks = dict[str, list[int]]  # for a long word, after how many letters a hyphen may stand

class Says(TypedDict, total=False):
    name: str
    total: int
    round: int
    place: int

class News(TypedDict):
    name: str
    stars: list[int]
    was_right: NotRequired[bool]

class View(TypedDict):
    view: NotRequired[list[int]]  # the link labels it last
    id: str
    was: NotRequired[str]
    lang: str
    turn: str
    ask: str
    moves: list[str]
    total: NotRequired[int]
    says: NotRequired[Says]
    refused: NotRequired[tuple[int, str]]
    news: NotRequired[News]
    finale: NotRequired[bool]
    large: NotRequired[bool]
    breaks: NotRequired[Breaks]
    faces: NotRequired[dict[str, Face]]  # by name

class Wishes(View):
    wishes: list[Wish]

class Name(View):
    people: list[tuple[int, str]]

class Zero(View):
    name: str
    table: NotRequired[str]

class Give(Wishes):
    receivers: list[str]
    labels: NotRequired[list[str]]
    round: int
    rounds: int

class Rank(Wishes):
    middle: str
    round: NotRequired[int]

class Speak(Wishes):
    stars: NotRequired[int]
    guessed: NotRequired[int]

class Guess(Wishes): ...

class Choose(View):
    title: str
    heading: str
    options: list[Wish | tuple[str]]
    do: str
    fact: str

class Floor(View):
    is_next: bool

class Reveal(View):
    earned: NotRequired[list[tuple[int, Wish]]]
    was_right: NotRequired[bool]

class Listen(Reveal):
    wishes: NotRequired[list[Wish]]
    stars: NotRequired[int]

class Tally(View):
    names: list[str]
    stars: list[int | None]

class Count(View):
    seat: int
    stars: list[int]
