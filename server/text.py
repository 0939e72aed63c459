"""A document's text, and all arithmetic between its offsets and the protocol's positions."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap

from lsprotocol import types

# For each position encoding: its codec, and the bytes in one of its units.
ENCODINGS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}

# Not str.splitlines, which also breaks at form feeds and U+2028.
_LINE_END = re.compile(r"\r\n|\r|\n")

Splice = tuple[int, int, str]
"""A start, an end and the text to put there."""


@dataclass(frozen=True, eq=False)
class Text:
    """Immutable, so that a worker can read it while the editor sends the next edit."""

    content: str
    encoding: str
    line_starts: list[int]

    @classmethod
    def of(cls, content: str, encoding: str) -> Text:
        return cls(content, encoding, [0, *(end.end() for end in _LINE_END.finditer(content))])

    def replaced(self, start: int, end: int, new: str) -> Text:
        content = self.content[:start] + new + self.content[end:]
        new_end = start + len(new)
        old = self.line_starts
        # The scan takes in a character on each side, since an edit can join or split a CRLF.
        scanned = _LINE_END.finditer(content, max(start - 1, 0), new_end + 1)
        starts = [
            *old[: max(bisect_left(old, start), 1)],
            *(match.end() for match in scanned if match.end() <= new_end),
            *(offset + new_end - end for offset in old[bisect_right(old, end) :]),
        ]
        return Text(content, self.encoding, starts)

    def offset(self, position: types.Position) -> int:
        """A position past its line's end means that end; one inside a character, its start."""
        if position.line >= len(self.line_starts):
            return len(self.content)
        start = self.line_starts[position.line]
        line_end = _LINE_END.search(self.content, start, start + position.character)
        head = self.content[start : line_end.start() if line_end else start + position.character]
        if self._units(head) <= position.character:
            return start + len(head)
        fitting = bisect_right(
            range(len(head)), position.character, key=lambda count: self._units(head[:count])
        )
        return start + fitting - 1

    def span(self, range_: types.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def range(self, start: int, end: int) -> types.Range:
        return next(self.ranges([(start, end)]))

    def ranges(self, spans: Iterable[tuple[int, int]]) -> Iterator[types.Range]:
        offsets = (offset for span in spans for offset in span)
        positions = starmap(types.Position, self.positions(offsets))
        return map(types.Range, positions, positions)

    def positions(
        self, offsets: Iterable[int], counted_to: int = 0, character: int = 0
    ) -> Iterator[tuple[int, int]]:
        """Each one's line and character. In order they take linear time, even on one huge line.

        The count goes on from an offset whose character is known.
        """
        starts, has_wide_characters = self.line_starts, self._has_wide_characters
        for offset in offsets:
            line = bisect_right(starts, offset) - 1
            if not has_wide_characters:
                yield line, offset - starts[line]
                continue
            if not starts[line] < counted_to <= offset:
                counted_to, character = starts[line], 0
            character += self._units(self.content[counted_to:offset])
            counted_to = offset
            yield line, character

    @cached_property
    def _has_wide_characters(self) -> bool:
        return not self.content.isascii() and self._units(self.content) > len(self.content)

    def _units(self, piece: str) -> int:
        codec, width = ENCODINGS[self.encoding]
        return len(piece.encode(codec, "surrogatepass")) // width
