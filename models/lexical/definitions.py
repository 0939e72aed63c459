"""The model-written meanings of hard words. models/cards/written-data.md gives the format."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordfit.models.lexical.compounds import Compounds
from wordfit.models.lexical.families import Families
from wordfit.models.lexical.headwords import Headword, HeadwordLines


class Sense(NamedTuple):
    meaning: str
    stand_ins: tuple[str, ...] = ()
    """Words that could take the word's place, in this sense only."""
    clues: tuple[str, ...] = ()
    """Words that often stand nearby."""


class Definitions:
    def __init__(self, folder: Path, families: Families, compounds: Compounds) -> None:
        self._lines = HeadwordLines(sorted(folder.glob("*.txt")))
        self._families, self._compounds = families, compounds

    def heads(self) -> Iterator[Headword]:
        """Those with a line, and the open spellings of the hyphenated ones."""
        for headword, marked in self._lines.heads():
            pos = marked.rstrip("!")
            yield headword, pos
            if "-" in headword and self._is_open_spelling(
                opened := headword.replace("-", " "), pos
            ):
                yield opened, pos

    def has(self, headword: str, pos: str) -> bool:
        """Whether it has a line of its own."""
        return self._line(headword, pos) is not None

    def is_term(self, headword: str, pos: str) -> bool:
        """A fixed phrase, no word of which may be swapped for a simpler one."""
        is_marked = self._lines.get(headword, f"{pos}!") is not None
        return is_marked or self._is_open_spelling(headword, pos)

    def senses(self, headword: str, pos: str) -> list[Sense]:
        """Commonest first. A word with no line takes its other spelling's, or its base's."""
        if own := self._spelled_either_way(headword, pos):
            return own
        for base, base_pos, wording in self._sources(headword, pos):
            # The base's stand-ins are of another part of speech, or mean the opposite.
            if senses := self._spelled_either_way(base, base_pos):
                return [
                    Sense(wording.format(base=base, meaning=meaning), (), clues)
                    for meaning, _, clues in senses
                ]
        return []

    def _is_open_spelling(self, phrase: str, pos: str) -> bool:
        return (
            self._families.is_open_spelling(phrase)
            and self.has(phrase.replace(" ", "-"), pos)
            and not self.has(phrase, pos)
        )

    def _sources(self, headword: str, pos: str) -> Iterator[tuple[str, str, str]]:
        for base, derivation in self._families.bases(headword, pos):
            yield base, derivation.base_pos, derivation.meaning
        if pos in ("n", "a") and (parts := self._compounds.parts(headword)):
            yield parts[-1], pos, self._families.compound_meaning
            yield from ((part, "n", self._families.compound_meaning) for part in parts[:-1])

    def _spelled_either_way(self, headword: str, pos: str) -> list[Sense]:
        spellings = headword, *self._families.other_spellings(headword)
        line = next(filter(None, (self._line(each, pos) for each in spellings)), None)
        return [_sense(text) for text in line.split(" | ")] if line else []

    def _line(self, headword: str, pos: str) -> str | None:
        return self._lines.get(headword, pos) or self._lines.get(headword, f"{pos}!")


def _sense(text: str) -> Sense:
    meaning, _, lists = text.removesuffix("]").partition(" [")
    return Sense(meaning, *(tuple(each.lower().split(", ")) for each in lists.split(" / ") if each))
