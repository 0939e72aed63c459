"""A stretch of prose, and the way back from its text to its source."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

from wordfit.prose.normalise import PLACEHOLDER, Shifts, normalise

Span = tuple[int, int]


class Piece(NamedTuple):
    """What the source from `start` to `end` reads as. Markup is the gaps between pieces."""

    start: int
    end: int
    text: str
    verbatim: bool
    """Whether `text` is the source itself, so that any part of it has a position."""
    locked: bool
    """Whether changing it would damage markup."""


class Passage:
    """A block apart from its place in the document, so that it outlives edits elsewhere."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self._pieces = pieces
        self.text = normalise("".join(piece.text for piece in pieces))
        self.start = pieces[0].start
        self.end = pieces[-1].end

    # Most blocks have no finding, so offsets are worked out only when asked for.
    @cached_property
    def _shifts(self) -> list[Shifts]:
        shifts: list[Shifts] = []
        normalise("".join(piece.text for piece in self._pieces), shifts)
        return shifts

    @cached_property
    def _piece_starts(self) -> list[int]:
        return list(accumulate((len(piece.text) for piece in self._pieces), initial=0))

    def source_range(self, start: int, end: int) -> Span | None:
        if not 0 <= start < end <= len(self.text) or PLACEHOLDER in self.text[start:end]:
            return None
        for shifts in reversed(self._shifts):
            if (earlier := shifts.old_range(start, end)) is None:
                return None
            start, end = earlier
        first = bisect_right(self._piece_starts, start) - 1
        after = bisect_left(self._piece_starts, end)
        pieces = self._pieces[first:after]
        position = pieces[0].start
        for piece in pieces:
            if piece.locked or piece.start != position:
                return None
            position = piece.end
        head, tail = start - self._piece_starts[first], self._piece_starts[after] - end
        if (head and not pieces[0].verbatim) or (tail and not pieces[-1].verbatim):
            return None
        return pieces[0].start + head, pieces[-1].end - tail

    def index_at(self, offset: int) -> int | None:
        number = bisect_right(self._pieces, offset, key=itemgetter(0)) - 1
        piece = self._pieces[number]
        if not piece.start <= offset < piece.end:
            return None
        index = self._piece_starts[number] + (offset - piece.start if piece.verbatim else 0)
        for shifts in self._shifts:
            index = shifts.new_index(index)
        return index if index < len(self.text) else None


class Block:
    """A paragraph, heading, list item, table cell or comment. No sentence runs past its end.

    `text` is normalised: composed accents, straight quotes, single spaces, decoded entities, and
    `PLACEHOLDER` for what is not prose. `start` and `end` are its extent in the source.
    """

    __slots__ = ("_offset", "_passage", "_switched_off", "end", "start", "text")

    def __init__(self, passage: Passage, offset: int, switched_off: Sequence[Span] = ()) -> None:
        self._passage = passage
        self._offset = offset
        self._switched_off = switched_off
        self.text = passage.text
        self.start = passage.start + offset
        self.end = passage.end + offset

    def source_range(self, start: int, end: int) -> Span | None:
        """Where `text[start:end]` is in the source, which may span a hard wrap.

        None if replacing that source would damage markup, or if it is switched off.
        """
        if (span := self._passage.source_range(start, end)) is None:
            return None
        start, end = span[0] + self._offset, span[1] + self._offset
        before = bisect_left(self._switched_off, end, key=itemgetter(0))
        return None if before and self._switched_off[before - 1][1] > start else (start, end)

    def index_at(self, source_offset: int) -> int | None:
        """The index in `text` of the source's character at this offset; None in markup."""
        return self._passage.index_at(source_offset - self._offset)

    def __repr__(self) -> str:
        return f"Block({self.text!r}, start={self.start}, end={self.end})"
