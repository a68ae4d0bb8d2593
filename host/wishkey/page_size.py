"""The sizes of page that wishkey prints."""

from enum import StrEnum


class PageSize(StrEnum):
    A4 = "a4"
    LETTER = "letter"
