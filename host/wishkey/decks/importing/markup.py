"""Markdown and Anki's HTML: the lines that are no part of the list, and the others' plain text.

markdown-it reads within a line. Bullets and headings are left to `lines`, since people type them in
many ways that Markdown does not allow, such as "###Ute###".
"""

import html
import re
from collections.abc import Callable

from wishkey.decks.deck import too_elaborate
from wishkey.decks.importing.draft import Draft

FRONT_MATTER = r"\A\s*(---|\+\+\+) *\n([\w-]+ ?[:=].*\n(?:(?!\1 *$).*\n)*+)\1 *$"
_SETTINGS = r"\A(?:#(?:separator|html|tags|columns|deck|notetype|\w+ column):.*\n)+|^#\+\w+:.*"
_NO_LIST = re.compile(rf"{FRONT_MATTER}|{_SETTINGS}|^<!--[^<>]*-->", re.MULTILINE)
_FENCE = re.compile(r"^(?:```|~~~)\w* *$", re.MULTILINE)
_CODE = re.compile(rf"{_FENCE.pattern}(?s:.*?){_FENCE.pattern}", re.MULTILINE)
_ITEM = re.compile(r"^ {0,12}(?:[-*+]|\d{1,5}[.)])\s", re.MULTILINE)
_MARKDOWN = re.compile(r"\]\(http|~~\w|^ {0,12}(?:[-*+]|\d{1,5}\.|#{1,6}) .*\*\*\w", re.MULTILINE)
_REFERENCE = re.compile(r"^\[([^\]\n]+)\]: +\S+(?: \".*\")?$", re.MULTILINE)
_SIGN = re.compile(r"[*_`<&\\\[]")
_MOST_WORK = 90_000  # signs, with a bracket as four: a link or bold in each of 20,000 wishes


def without_markup(text: str, suffix: str, draft: Draft) -> str:
    """Blank the lines that are markup, and tell the draft how to clean the others."""

    def blanked(match: re.Match[str], why: str = "markup") -> str:
        first = match.string.count("\n", 0, match.start()) + 1
        for row, line in enumerate(match[0].split("\n"), start=first):
            if line.strip() and not _FENCE.match(line):
                draft.leave(row, line, why)
        return "\n" * match[0].count("\n")

    if _ITEM.search(_CODE.sub("", text)):  # else the fences hold the list
        text = _CODE.sub(lambda match: blanked(match, "aside"), text, count=100)
    text = _FENCE.sub("", text)
    if re.search(r"^#html:true", text[:500], re.MULTILINE):
        draft.plain = _without_html
    elif suffix in (".md", ".markdown") or (suffix != ".csv" and _MARKDOWN.search(text)):
        draft.plain = markdown_cleaner(_REFERENCE.findall(text), draft.file)
        text = _REFERENCE.sub("", text)
        text = re.sub(r"(?m)^> ?", "", text) if _ITEM.search(text) else text  # a quote is no bullet
    return _NO_LIST.sub(blanked, text, count=100)


def _without_html(text: str) -> str:
    return html.unescape(re.sub(r"</?\w[^<>]*>", "", re.sub(r"<(br|div|p|li)\b[^<>]*>", " ", text)))


def markdown_cleaner(references: list[str], file: str) -> Callable[[str], str]:
    from markdown_it import MarkdownIt  # only Markdown should wait for this

    parser, work = MarkdownIt(), 0
    links = {"references": {name.upper(): {"href": "", "title": ""} for name in references}}

    def plain(text: str) -> str:
        nonlocal work
        if not (signs := _SIGN.findall(text)):
            return text
        work += len(signs) + 3 * signs.count("[") + len(text) // 100
        if work > _MOST_WORK or len(signs) > 500:
            raise too_elaborate(file)
        tokens = parser.parseInline(re.sub(r"\[\[([^][|]+)]]", r"\1", text), links)[0].children
        return "".join(
            _without_html(token.content) if token.type == "html_inline" else token.content
            for token in tokens or ()
            if token.type != "image"
        ).strip()

    return plain
