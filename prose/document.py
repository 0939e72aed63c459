"""Reads a document section by section, so that an edit costs only its own section."""

from __future__ import annotations

import re
import threading
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from importlib import import_module
from operator import itemgetter

from wordfit.prose.block import Block
from wordfit.prose.draft import Draft
from wordfit.prose.languages import SOURCE_LANGUAGES
from wordfit.prose.switches import Switch, switched_off

# Each module has `read(draft, markup)`, and `SECTION_END`: a pattern for the places where reading
# can start afresh unless the draft is unfinished, or None if the document must be read whole.
_READERS = {
    "text": "plain",
    "markdown": "markdown",
    "rst": "rst",
    "latex": "latex",
    "html": "html",
    "git-commit": "git_commit",
    **dict.fromkeys(SOURCE_LANGUAGES, "source"),
}
MARKUPS = tuple(_READERS)

_LONE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")


class _RecentDrafts:
    """Drafts by content. There is room for the longest document yet seen, three times over."""

    _ENTRY_COST = 100

    def __init__(self) -> None:
        self._drafts: OrderedDict[tuple[str, str], Draft] = OrderedDict()
        self._lock = threading.Lock()
        self._size = 0
        self._room = 1_000_000

    def make_room(self, size: int) -> None:
        self._room = max(self._room, 3 * size)

    def get(self, markup: str, source: str) -> Draft:
        key = (markup, source)
        with self._lock:
            if (draft := self._drafts.get(key)) is not None:
                self._drafts.move_to_end(key)
                return draft
        draft = Draft(source)
        import_module(f"wordfit.prose.{_READERS[markup]}").read(draft, markup)
        draft.finish()
        with self._lock:
            if self._drafts.setdefault(key, draft) is draft:
                self._size += len(source) + self._ENTRY_COST
            while self._size > self._room:
                self._size -= len(self._drafts.popitem(last=False)[1].source) + self._ENTRY_COST
        return draft

    @classmethod
    def size_of(cls, text: str) -> int:
        return len(text) + cls._ENTRY_COST * (text.count("\n\n") + text.count("\n\r\n") + 1)


_recent = _RecentDrafts()


def _sections(text: str, markup: str) -> Iterator[tuple[int, Draft]]:
    section_end = import_module(f"wordfit.prose.{_READERS[markup]}").SECTION_END
    _recent.make_room(_recent.size_of(text))
    start = reach = 1 if text.startswith("\ufeff") else 0
    while start < len(text):
        boundary = section_end and section_end.search(text, reach)
        end = boundary.end() if boundary else len(text)
        draft = _recent.get(markup, text[start:end])
        if draft.unfinished and end < len(text):
            # Growing by a share of the length keeps the time linear if the end never comes.
            reach = end + (end - start) // 2
        else:
            yield start, draft
            start = reach = end


def blocks(text: str, markup: str) -> list[Block]:
    """The document's prose, in order, without what `wordfit:` comments switch off.

    Raises ValueError, with a message for the user, for an unknown markup or past a limit.
    """
    if markup not in _READERS:
        documents = ", ".join(name for name in MARKUPS if name not in SOURCE_LANGUAGES)
        raise ValueError(
            f"Unknown markup {markup!r}. Use {documents}, or a programming language such as python."
        )
    text = _LONE_CARRIAGE_RETURN.sub("\n", text)
    sections = list(_sections(text, markup))
    off = switched_off(
        text,
        (
            Switch(start + offset, end + offset, command)
            for offset, draft in sections
            for start, end, command in draft.switches
        ),
    )
    found = [
        Block(passage, offset, off) for offset, draft in sections for passage in draft.passages
    ]
    if not off:
        return found

    def is_on(block: Block) -> bool:
        before = bisect_right(off, block.start, key=itemgetter(0))
        return not before or off[before - 1][1] < block.end

    return list(filter(is_on, found))
