"""Reads a document section by section, so that an edit costs only its own section."""

from __future__ import annotations

import re
import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterator

from wordfit.prose.builder import Builder, Section
from wordfit.prose.contents import Part
from wordfit.prose.conventions import Conventions
from wordfit.prose.formats import Format

# Each search for an end that never comes takes the rest of the text, so they must be few.
# After that many, nothing is waited for, and the rest is read in the shortest sections.
_MOST_FAILED_SEARCHES = 20

_Key = tuple[str, Format, Conventions, Hashable]


class _RecentSections:
    """By content. There is room for the longest document yet seen, three times over."""

    _ENTRY_COST = 100

    def __init__(self) -> None:
        self._sections: OrderedDict[_Key, Section] = OrderedDict()
        self._lock = threading.Lock()
        self._size = 0
        self._room = 1_000_000

    def make_room(self, text: str) -> None:
        sections = text.count("\n") // 2 + 1
        self._room = max(self._room, 3 * (len(text) + self._ENTRY_COST * sections))

    def get(self, key: _Key) -> Section:
        with self._lock:
            if (section := self._sections.get(key)) is not None:
                self._sections.move_to_end(key)
                return section
        source, file_format, conventions, state = key
        builder = Builder(source, conventions, state)
        file_format.reader.read(builder, file_format.markup)
        section = builder.finish()
        with self._lock:
            if self._sections.setdefault(key, section) is section:
                self._size += len(source) + self._ENTRY_COST
            while self._size > self._room:
                self._size -= len(self._sections.popitem(last=False)[0][0]) + self._ENTRY_COST
        return section


_recent = _RecentSections()


class _Splitter:
    def __init__(
        self, text: str, file_format: Format, conventions: Conventions, state: Hashable
    ) -> None:
        self._text, self._format, self._conventions = text, file_format, conventions
        self._section_end = file_format.section_end
        self._state = state
        self._absent_from: dict[str, int] = {}
        """By closer. Reading may resume before that place, where there may yet be one."""
        self._failures = 0

    def sections(self) -> Iterator[tuple[int, Section]]:
        start = 1 if self._text.startswith("\ufeff") else 0
        while start < len(self._text):
            end, section = self._section_at(start)
            yield start, section
            start, self._state = end, section.state

    def _section_at(self, start: int) -> tuple[int, Section]:
        end = first_end = self._boundary(start + 1)
        section = self._read(start, end)
        while section.unclosed and (closer_end := self._next_closer(section, end)):
            # Growing by a share of the length keeps the time linear.
            end = self._boundary(max(closer_end - 1, end + (end - start) // 2))
            section = self._read(start, end)
        if not section.unclosed:
            return end, section
        hiding = [each for each in section.unclosed if each.resume is not None]
        resume = start + min((each.resume or 0 for each in hiding), default=end - start)
        self._failures += resume < end or end > first_end
        if resume < end and self._failures >= _MOST_FAILED_SEARCHES:
            self._section_end = hiding[0].resume_pattern
        return resume, self._read(start, resume)

    def _read(self, start: int, end: int) -> Section:
        return _recent.get((self._text[start:end], self._format, self._conventions, self._state))

    def _boundary(self, position: int) -> int:
        match = self._section_end and self._section_end.search(self._text, position)
        return match.end() if match else len(self._text)

    def _next_closer(self, section: Section, position: int) -> int | None:
        for closer, *_ in section.unclosed:
            if self._failures >= _MOST_FAILED_SEARCHES or position == len(self._text):
                break
            if position < self._absent_from.get(closer, len(self._text)):
                if match := re.compile(closer, re.MULTILINE).search(self._text, position):
                    return match.end()
                self._absent_from[closer] = position
                self._failures += 1
        return None


def read_sections(
    text: str, parts: list[tuple[int, int, Part]], file_format: Format, conventions: Conventions
) -> list[tuple[int, Section, Part]]:
    """Each with its offset, and the part that it is in."""
    _recent.make_room(text)
    sections: list[tuple[int, Section, Part]] = []
    for start, end, part in parts:
        own_format = file_format._replace(module=part.module or file_format.module)
        splitter = _Splitter(text[start:end], own_format, conventions, part.state)
        sections += ((start + offset, section, part) for offset, section in splitter.sections())
    return sections
