"""`wishkey deck`: check a deck, or print it."""

import gc
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from wishkey.catalogue import Catalogue, catalogue
from wishkey.cli.deck_options import with_deck_options
from wishkey.cli.options import Lang, PaperOption, use_language
from wishkey.decks.checking import check_not_empty, key_warnings, size_warnings
from wishkey.decks.deck import Choices, Deck, explained
from wishkey.decks.loading import load_deck
from wishkey.decks.shelf import Shelf
from wishkey.decks.writing import cards
from wishkey.page_size import PageSize
from wishkey.refusal import Refusal
from wishkey.store.database import Database
from wishkey.store.home import games_file
from wishkey.store.opening import has_had_data

deck = typer.Typer(help="Check a deck of wishes, or print it.", no_args_is_help=True)

Source = Annotated[
    str,
    typer.Argument(
        metavar="NAME_OR_FILE", help="A built-in deck, or a list, a workbook, JSON or YAML."
    ),
]


@deck.command()
@with_deck_options
def check(
    source: Source,
    choices: Choices,
    as_json: Annotated[bool, typer.Option("--json", help="Print every card and warning.")] = False,
    lang: Lang = None,
) -> None:
    """Show how a deck is read, and what would look wrong on a key."""
    gc.disable()  # nothing here becomes garbage, and collecting is slow
    say = use_language(lang)
    loaded = load_deck(source, choices)
    warnings = loaded.warnings + key_warnings(loaded.wishes)
    if as_json:
        report = {"cards": cards(loaded), "warnings": [each.explain(say) for each in warnings]}
        print(json.dumps(report, ensure_ascii=False))
    else:
        print(*_summary(loaded, say), *explained(warnings, say), sep="\n")


@deck.command("print")
@with_deck_options
def print_deck(
    source: Source,
    choices: Choices,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF file to write.")],
    page_size: PaperOption = PageSize.A4,
    lang: Lang = None,
    also: Annotated[
        str | None, typer.Option(metavar="CODE", help="A second language on every card.")
    ] = None,
    with_hidden: Annotated[bool, typer.Option("--all", help="Print hidden wishes too.")] = False,
) -> None:
    """Make a PDF of the rules, the cards and the diaries, for playing on paper."""
    from wishkey.printing.kit import print_kit, print_warnings  # ReportLab is slow to import

    say = use_language(lang)
    second = None if also is None else catalogue(also)
    loaded = load_deck(source, choices)
    if output.suffix.lower() != ".pdf":  # a typo could overwrite the deck itself
        raise Refusal("print_not_pdf", file=output)
    hidden = set() if with_hidden else _hidden()
    wishes = [wish for wish in loaded.wishes if wish.text.casefold() not in hidden]
    if left_out := len(loaded.wishes) - len(wishes):
        print(say("print.hidden", count=left_out))
    check_not_empty(len(wishes))
    pdf = print_kit(wishes, say, page_size, second)
    try:
        output.write_bytes(pdf)
    except OSError:
        raise Refusal("print_unwritable", file=output) from None
    warnings = size_warnings(len(wishes)) + print_warnings(wishes, say, second) + loaded.warnings
    done = say("print.done", file=output, wishes=say("count.wishes", count=len(wishes)))
    print(*explained(warnings, say), done, sep="\n")


def _hidden() -> set[str]:
    if not has_had_data(games_file()):
        return set()
    with closing(Database(games_file())) as db:
        return set(Shelf(db).hidden())


def _summary(deck: Deck, say: Catalogue) -> Iterator[str]:
    wishes = say("count.wishes", count=len(deck.wishes))
    yield say("import.report.total", name=deck.name, wishes=wishes)
    for category, count in Counter(wish.category for wish in deck.wishes).items():
        yield f"{count:7}  {say.category(category)}"
