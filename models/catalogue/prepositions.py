"""The patterns that prepositions belong to, such as *depend on* and *at night*."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from wordfit.models.catalogue.entries import Entries

_CHOOSERS = re.compile(r"\n(?:before|after) *=[^\]]*")


class Context(NamedTuple):
    """A preposition, or "" for none, between the words that choose it. Either may be ""."""

    before: str
    preposition: str
    after: str


@dataclass(frozen=True, eq=False)
class Pattern:
    right: str
    """The preposition, or "" where none is right."""
    wrong: Sequence[str]
    """What learners write instead, likeliest first."""
    note: str
    examples: Sequence[str]
    before: Sequence[str] = ()
    """The words that govern it. One may be a verb and the word after it: "look forward"."""
    after: Sequence[str] = ()
    """The words that it governs, or a kind of them, such as "<year>". In either list, "" is any."""
    apart: bool = False
    """Whether a noun may follow the governing word first, as in *receive a parcel from*."""
    article: str | None = None
    """The one that a word of `after` always has, or "" if it never has one. A fix sets it."""
    causes: Mapping[str, str] = field(default_factory=dict)
    """By first language: why its speakers make the error."""

    def contexts(self) -> Iterator[Context]:
        for before in self.before or [""]:
            yield from (Context(before, self.right, after) for after in self.after or [""])


class Prepositions:
    def __init__(self, folder: Path) -> None:
        self._entries = Entries(folder, "pattern", _CHOOSERS, lambda entry, _: Pattern(**entry))
        files = self._entries.heads
        self._none: str = next((file["none"] for file in files if "none" in file), "")
        general = [entry for file in files for entry in file.get("preposition", ())]
        self.notes: dict[str, str] = {entry["word"]: entry["note"] for entry in general}
        """For every preposition that is checked: its main uses."""
        self._merged: dict[tuple[str, frozenset[str]], str] = {
            (language, frozenset((entry["word"], other))): cause["text"]
            for entry in general
            for language, cause in entry.get("causes", {}).items()
            for other in cause["with"]
        }

    @cached_property
    def patterns(self) -> list[Pattern]:
        return list(self._entries)

    def __iter__(self) -> Iterator[tuple[Context, Pattern]]:
        return ((context, pattern) for pattern in self.patterns for context in pattern.contexts())

    def get(self, context: Context) -> Pattern | None:
        """The last that has it. Only those that name its word are parsed."""
        named = self._entries.having(context.before or context.after)
        return next((each for each in reversed(list(named)) if context in each.contexts()), None)

    def name(self, context: Context) -> str:
        """What its lesson is called: *depend on*, *in (year)*, *discuss (no preposition)*."""
        after = context.after.replace("<", "(").replace(">", ")")
        none = "" if context.preposition else self._none
        return " ".join(filter(None, (context.before, context.preposition, after, none)))

    @cached_property
    def by_name(self) -> dict[str, Pattern]:
        return {self.name(context): pattern for context, pattern in self}

    def merged_in(self, first_language: str, one: str, other: str) -> str:
        """How that language has one word for both of these; "" if it has not."""
        return self._merged.get((first_language, frozenset((one, other))), "")
