"""A document as the sentences to analyse, each with all that its analysis depends on."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wordfit import prose
from wordfit.errors import WordfitError
from wordfit.memory import Memory
from wordfit.models.catalogue import ConfusionSet
from wordfit.outline import Part, outline, readable
from wordfit.settings import Settings, UserSet

if TYPE_CHECKING:
    from wordfit.models.identifier import Identifier
    from wordfit.saved_results import SavedResults

LONGEST_TEXT = 20_000_000


class Profile(NamedTuple):
    language: str
    level: str
    rules: tuple[str, ...]
    sets: tuple[UserSet, ...]

    @classmethod
    def of(cls, language: str, settings: Settings) -> Profile:
        sets = tuple(user_set for user_set in settings.sets if user_set.language == language)
        return cls(language, settings.level, tuple(sorted(settings.rules)), sets)

    def confusion_sets(self) -> list[ConfusionSet]:
        return [ConfusionSet.of_user(s.words, s.pos, dict(s.notes)) for s in self.sets]


Key = tuple[Profile, str]
"""A sentence's analysis is the same wherever this is."""


class Located(NamedTuple):
    block: prose.Block
    part: Part
    key: Key


class Reading(NamedTuple):
    sentences: list[Located]
    """Those in one of the writer's languages."""
    letters: dict[str, int]
    """How much of the text is in each language, the writer's or not."""


def blocks_of(text: str, markup: str) -> list[prose.Block]:
    if len(text) > LONGEST_TEXT:
        raise WordfitError(
            f"The text has {len(text):,} characters; the limit is {LONGEST_TEXT:,}. Split it."
        )
    try:
        return prose.blocks(text, markup)
    except ValueError as error:
        raise WordfitError(str(error)) from error


class Reader:
    def __init__(self, saved: SavedResults | None) -> None:
        self._outlines: Memory[tuple[tuple[str, ...], str], list[Part]]
        self._outlines = Memory(saved, lambda parts: [Part(*part) for part in parts])

    def read(self, blocks: Sequence[prose.Block], settings: Settings) -> Reading:
        codes = settings.languages
        keys = [(codes, block.text) for block in blocks]
        outlines = self._outlines.find(keys)
        new = {key: outline(key[1], codes, self._identifier) for key in keys if key not in outlines}
        self._outlines.keep(new)
        outlines |= new
        profiles = {code: Profile.of(code, settings) for code in codes}
        reading = Reading([], {})
        for block, key in zip(blocks, keys, strict=True):
            text = readable(block.text)
            for part in outlines[key]:
                start, end, language = part
                reading.letters[language] = reading.letters.get(language, 0) + end - start
                if language in profiles:
                    reading.sentences.append(
                        Located(block, part, (profiles[language], text[start:end]))
                    )
        return reading

    @cached_property
    def _identifier(self) -> Identifier:
        from wordfit.models.identifier import Identifier

        return Identifier()
