"""Finds paragraphs in lines that have no markup but custom: plain text, commits and comments."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from wordfit.prose.block import Span
from wordfit.prose.draft import Draft
from wordfit.prose.sentences import starts_like_a_sentence

WIDEST_WRAP = 120

_MARGIN = re.compile(r"(?:\s|>(?!>>\s))*+")
_ITEM_MARK = re.compile(
    r"(?:[-*+•◦▪‣·]|#{1,6}|\(?(?:\d{1,3}|[a-z]|[ivx]{2,4})[.)])\s+(?:\[[ xX]\]\s+)?"
)
_FENCE = re.compile(r"```[^`]*$|~~~\w*$")
_WORD_CHARACTER = re.compile(r"\w")
_OPEN_END = re.compile(
    r"(?:[,;(-]|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|but|as|that|is|are|was|were"
    r"|if|when|because|de|del|el|la|en|y|que|van|het|een))$"
)
# Emphasis by custom, and gaps that set columns or pages apart.
_INLINE = re.compile(
    r"(?<![\w*])(?P<mark>\*{1,2}|_)(?P<inner>[^\W_](?:[^*_]*[^\s*_])?)(?P=mark)(?![\w*])"
    r"|[\f\u2029]| \| "
)


def line_spans(source: str, start: int = 0, end: int | None = None) -> Iterator[Span]:
    """Each line between the offsets, without its line end."""
    end = len(source) if end is None else end
    while start < end:
        stop = source.find("\n", start, end)
        stop = end if stop < 0 else stop
        yield start, stop - source.endswith("\r", start, stop)
        start = stop + 1


def _prose_lines(draft: Draft, lines: Iterable[Span]) -> Iterator[Span | None]:
    """Lines without their margins, and None for blank lines, rules, fenced code and doctests."""
    source = draft.source
    in_fence = in_doctest = False
    for start, end in lines:
        end = start + len(source[start:end].rstrip())
        margin = _MARGIN.match(source, start, end)
        start = margin.end() if margin else start
        in_doctest = start < end and (in_doctest or source.startswith(">>> ", start, end))
        is_fence = _FENCE.match(source, start, end) is not None
        in_fence ^= is_fence
        if is_fence or in_fence or in_doctest or draft.comment(start, end):
            yield None
        else:
            yield (start, end) if _WORD_CHARACTER.search(source, start, end) else None
    draft.unfinished = in_fence


def _is_wrapped(line: str, following: str, width: int) -> bool:
    """Whether `following` carries on from `line`, which is otherwise a heading or the like."""
    if not following[0].isupper() or _OPEN_END.search(line[-10:]):
        return True
    first_word = following.split(maxsplit=1)[0]
    if starts_like_a_sentence(following) and first_word.partition("'")[0] != "I":
        return line[-1] in ".!?"
    would_have_fitted = len(line) + len(first_word) < 0.7 * min(width, WIDEST_WRAP)
    return not would_have_fitted and not line.isupper()


def _mark_line(draft: Draft, start: int, end: int) -> None:
    for match in _INLINE.finditer(draft.source, start, end):
        draft.text(start, match.start())
        if match["inner"]:
            draft.text(*match.span("inner"))
        else:
            draft.end_block()
        start = match.end()
    draft.text(start, end)


def read_lines(draft: Draft, lines: Iterable[Span]) -> None:
    """Marks the lines as prose. List items and headings start new blocks; hard wraps do not."""
    source = draft.source
    for _, group in groupby(_prose_lines(draft, lines), key=bool):
        paragraph = [line for line in group if line]
        width = max((end - start for start, end in paragraph), default=0)
        previous, previous_end = "", 0
        for start, end in paragraph:
            line = source[start:end]
            if item := _ITEM_MARK.match(source, start, end):
                draft.end_block()
                start = item.end()
            elif previous and _is_wrapped(previous, line, width):
                draft.wrap(previous_end, start)
            else:
                draft.end_block()
            _mark_line(draft, start, end)
            previous, previous_end = "" if item and item[0][0] == "#" else line, end
        draft.end_block()
