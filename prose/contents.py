"""The texts inside a file, such as a notebook's cells, and the way between them and its source."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from wordfit.prose.spans import Range

_BETWEEN_PARTS = "\n\n"
_LONE_CARRIAGE_RETURN = re.compile(r"\r(?!\n)")


class Run(NamedTuple):
    """What the source from `start` to `end` stands for: itself, or one escaped character."""

    start: int
    end: int
    text: str


class Part(NamedTuple):
    """How to read a text that stands by itself."""

    labels: Mapping[str, int] = {}
    """Where a person finds it, if not by the file's lines: `{"cell": 3}`."""
    module: str | None = None
    """Its reader, if not the format's."""
    state: Hashable = None
    """What the reader starts with."""
    escape: Callable[[str], str] = str
    """How new words are written in the source. It may raise `UnicodeError`."""


class Place(NamedTuple):
    """A range of a part's text."""

    labels: Mapping[str, int]
    text: str
    start: int
    end: int


class Contents:
    """Those of most formats: one part, which is the source itself."""

    code_blocks = 0
    """How many are outside the parts."""

    def __init__(self, source: str) -> None:
        self._texts = [source]
        self.parts = [(0, len(source), Part())]
        """Each with its start and end in `text`."""

    @cached_property
    def text(self) -> str:
        return _BETWEEN_PARTS.join(self._texts)

    def source_range(self, start: int, end: int) -> Range:
        return start, end

    def index_at(self, offset: int) -> int | None:
        """The index in `text` of the source's character at this offset, if it is in a part."""
        return offset

    def place(self, start: int, end: int) -> Place | None:
        """Where a range of the source is. None if the source's own lines say it."""
        return None

    def excerpt(self, start: int, end: int) -> Contents:
        """A range of one part, as if its source were all that there is."""
        return Contents(self.text[start:end])


class Unpacked(Contents):
    def __init__(self) -> None:
        self._texts, self.parts = [], []
        self._runs: list[Run] = []
        self._starts: list[int] = []
        self._length = 0

    def add(
        self,
        runs: Iterable[Run],
        part: Part,
        select: Callable[[str], Iterable[Range]] = lambda text: [(0, len(text))],
    ) -> None:
        """The next text in the source. Each range that `select` gives of it is a part."""
        start = end = self._length
        own = [run for run in runs if run.text]
        for run in own:
            self._starts.append(end)
            end += len(run.text)
        self._runs += own
        self._texts.append("".join(run.text for run in own))
        self.parts += ((start + a, start + b, part) for a, b in select(self._texts[-1]) if a < b)
        self._length = end + len(_BETWEEN_PARTS)

    def source_range(self, start: int, end: int) -> Range:
        first, last = bisect_right(self._starts, start) - 1, bisect_left(self._starts, end) - 1
        head = start - self._starts[first]
        tail = self._starts[last] + len(self._runs[last].text) - end
        return self._runs[first].start + head, self._runs[last].end - tail

    def index_at(self, offset: int) -> int | None:
        index = self._index(offset)
        return index if self._runs and self._is_in(index, offset) else None

    def place(self, start: int, end: int) -> Place | None:
        start, end = self._index(start), self._index(end - 1) + 1
        number = bisect_right(self.parts, start, key=lambda part: part[0]) - 1
        first, last, part = self.parts[number]
        if not part.labels:
            return None
        return Place(part.labels, self.text[first:last], start - first, end - first)

    def excerpt(self, start: int, end: int) -> Contents:
        shift, excerpt, runs = self.source_range(start, end)[0], Unpacked(), []
        for number in range(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end)):
            run, place = self._runs[number], self._starts[number]
            first, last = self.source_range(max(start, place), min(end, place + len(run.text)))
            runs.append(
                Run(first - shift, last - shift, run.text[max(0, start - place) : end - place])
            )
        excerpt.add(runs, Part())
        return excerpt

    def _index(self, offset: int) -> int:
        """That of the last character that starts at this offset, or before it."""
        number = bisect_right(self._runs, offset, key=attrgetter("start")) - 1
        if number < 0:
            return 0
        run = self._runs[number]
        return self._starts[number] + min(offset - run.start, len(run.text) - 1)

    def _is_in(self, index: int, offset: int) -> bool:
        start, end = self.source_range(index, index + 1)
        return start <= offset < end


def with_line_feeds(text: str) -> str:
    """Of the same length, with every line ending in one."""
    return _LONE_CARRIAGE_RETURN.sub("\n", text)


def as_written(source: str, start: int, end: int) -> Run:
    return Run(start, end, source[start:end])


def unescaped(
    source: str,
    start: int,
    end: int,
    escapes: re.Pattern[str],
    read: Callable[[re.Match[str]], Iterable[Run]],
) -> Iterator[Run]:
    """A stretch of the source, with each escape read as `read` says."""
    for escape in escapes.finditer(source, start, end):
        yield as_written(source, start, escape.start())
        yield from read(escape)
        start = escape.end()
    yield as_written(source, start, end)
