"""The quick look at a corpus sentence: may it be shown at all, and how easy is it?"""

from __future__ import annotations

import re

from wordfit.lessons.corpus.rules import corpus_rules
from wordfit.models.identifier import Identifier
from wordfit.models.language import Language
from wordfit.models.words import WORD

FEWEST_WORDS, MOST_WORDS, MOST_CHARACTERS = 3, 30, 200

_SENTENCE = re.compile(r"""["'¿¡«(]*+[^\W\d_][\w ,.;:!?'"()%$€£°&«»¿¡–—-]*[.!?]["'»)]*""")
_GARBLED = re.compile(
    r"""
      (\w)\1\1(?<!\d)(?<!III) | _ | [ÃÂ][^A-Z ] | â€  # a held key, code, a wrong encoding
    | [ ][,;:!?.](?!\d) | [,;][^ \d"'»] | [!?.]{2}(?<!\.\.) | &\w+;
    | [a-z]\d | \d[a-z]++\d
    """,
    re.VERBOSE,
)
_UNSPEAKABLE = re.compile(r"[b-df-hj-np-tv-xz]{7}|\b[b-df-hj-np-tv-xz]{4,}\b|\w{31}")


class Screen:
    """Needs no download, and takes microseconds."""

    def __init__(self, language: Language) -> None:
        self._code = language.code
        self._facts = language.facts.lessons
        self._rules = corpus_rules(language)
        self._ranks = language.bilstm.ranks
        self._identifier = Identifier()

    def difficulty(self, text: str) -> int | None:
        """Lower is more like a dictionary's example. None is for a sentence never to be shown."""
        if len(text) > MOST_CHARACTERS or not _is_well_formed(text):
            return None
        words = WORD.findall(text.lower())
        if not FEWEST_WORDS <= len(words) <= MOST_WORDS or self._rules.forbids(words):
            return None
        easy = self._facts.easy_words
        rare = [word for word in words if self._ranks.get(word, easy) >= easy]
        unknown = [word for word in rare if word not in self._ranks]
        if (
            2 * len(unknown) > len(words)
            or 2 * len(set(words)) < len(words)
            or any(_UNSPEAKABLE.search(word) for word in unknown if word in text)
            or self._identifier.language(text, [self._code]) != self._code
        ):
            return None
        names = sum(
            len(word) > 1 and word[1].islower() for word in text.split()[1:] if word[0].isupper()
        )
        clutter = sum(map(text.count, '"(;:')) + text.count(". ")
        return abs(len(words) - self._facts.best_length) + 2 * (len(rare) + names + clutter)


def _is_well_formed(text: str) -> bool:
    return (
        _SENTENCE.fullmatch(text) is not None
        and text.lstrip("\"'¿¡«(")[0].isupper()
        and not text.isupper()
        and text.count('"') % 2 == 0
        and text.count("(") == text.count(")")
        and _GARBLED.search(text) is None
    )
