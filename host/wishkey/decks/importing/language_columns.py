"""A table with a column for each language, in which a row is one wish in several wordings."""

from collections.abc import Mapping, Sequence

from wishkey.catalogue import languages
from wishkey.decks.importing import vocabulary as words
from wishkey.decks.importing.columns import Column
from wishkey.decks.importing.sheet import Row


def wording_columns(header: Row, texts: Mapping[int, Column]) -> tuple[dict[int, str | None], bool]:
    """Return each wording's column with its language, and whether the header makes that sure.

    A plain column of wishes beside them comes first, with no language.
    """
    names = header.filled()
    found = {at: words.language_named(name) for at, name in names.items()}
    ranks = {at: rank for at, (_, rank) in found.items()}
    best = min(map(int, ranks.values()), default=words.NO)
    named = {
        at: language
        for at, (language, rank) in found.items()
        if language
        and int(rank) in (best, words.NO)  # not "description_es" beside "text"
        and (at in texts or names[at][1:].endswith(language))  # not "Wish no." over numbers
    }
    is_marked = any(ranks[at] < words.NO for at in named)
    plain = [at for at in sorted(names, key=ranks.__getitem__) if int(ranks[at]) == best]
    plain = [at for at in plain if not found[at][0] and (best < words.PERHAPS or is_marked)]

    own = {at: theirs for at in plain if (theirs := words.languages_of(names[at]))}
    if own and not set.intersection(*own.values()):  # "Deseo" beside "Wish"
        named |= {at: min(own[at]) for at in own if len(own[at]) == 1}
        plain = [at for at in plain if at not in named]
    if len(named) == 1 and plain and len(names[at := min(named)]) == 2:  # "De" is also "From"
        wishes = texts.get(plain[0], texts[at])
        if texts[at].repeats or texts[at].words <= wishes.words / 2:
            return {}, True

    others = [at for at in texts if at not in (*named, *plain)]
    unknown = [at for at in others if not words.is_header_talk(header.cell(at))]
    is_sure = best == words.SURE or is_marked or not unknown
    if not named or not (is_sure or len(named) > len(unknown)):  # "Maths, English, Art"
        return {}, True
    if len({*named.values()}) < len(named) or len({ranks[at] for at in plain}) < len(plain):
        return {}, True  # a row has several wishes
    return {**dict.fromkeys(plain[:1]), **dict(sorted(named.items()))}, is_sure


def language_column(header: Row, rows: Sequence[Row]) -> int | None:
    """Return the column that has the code of each wish's language, as an export does."""
    headed = (at for at, name in header.filled().items() if words.means(name, "language"))
    return next((at for at in headed if {r.cell(at) for r in rows} <= {"", *languages()}), None)
