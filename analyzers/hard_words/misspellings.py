"""Whether a word that no list has may be a slip for a common word or for two, or is foreign."""

from __future__ import annotations

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from string import ascii_lowercase

from wordfit.models.language import Language
from wordfit.models.lexical.lexicon import Lexicon

_SHORTEST_LOOKALIKE = 6
_MOST_LETTERS_APART = 2
# Of the common words. Loans such as "fiancé" do not make a letter the language's own.
_LEAST_SHARE_WITH_A_LETTER = 0.001
_ZIPF_LEAD_OF_AN_ENGLISH_WORD = 1.2
# A short form that the lexicon has never counted is nearly always a slip.
_SHORTEST_UNCOUNTED_TERM = 9
# A word that is this much commoner need not be as alike to be the one that was meant.
_FAR_COMMONER, _LIKENESS_IF_FAR_COMMONER = 2.0, 0.76


class Misspellings:
    def __init__(self, language: Language) -> None:
        self._code, self._lexicon = language.code, language.lexicon
        self._facts = language.hard_word_facts.misspellings

    def may_be_one(self, form: str) -> bool:
        if len(form) < _SHORTEST_UNCOUNTED_TERM and form not in self._lexicon:
            return True
        halves = (f"{form[:place]} {form[place:]}" for place in range(2, len(form) - 1))
        is_joined = any(self._lexicon.zipf(each) > self._facts.least_zipf for each in halves)
        is_slip = is_joined or self._has_wrong_accents(form) or self._is_near_a_common_word(form)
        return is_slip or self._is_foreign(form)

    def _is_foreign(self, form: str) -> bool:
        if not form.isascii():
            return not self._alphabet.issuperset(form)
        return self._english.zipf(form) - self._lexicon.zipf(form) > _ZIPF_LEAD_OF_AN_ENGLISH_WORD

    def _has_wrong_accents(self, form: str) -> bool:
        """A commoner word differs only in an accent, or in where it stands."""
        bare, zipf = _unaccented(form), self._lexicon.zipf
        others = (
            f"{bare[:place]}{letter}{bare[place + 1 :]}"
            for letter in self._alphabet.difference(ascii_lowercase)
            for place, own in enumerate(bare)
            if own == _unaccented(letter)
        )
        return any(zipf(other) > zipf(form) for other in (bare, *others))

    def _is_near_a_common_word(self, form: str) -> bool:
        zipf, likeness = self._lexicon.zipf, self._facts.likeness
        loosest = min(likeness, _LIKENESS_IF_FAR_COMMONER)
        return any(
            zipf(word) - zipf(form) >= _FAR_COMMONER or _likeness(word, form) >= likeness
            for word in self._lookalikes(form, loosest)
        )

    def _lookalikes(self, form: str, likeness: float) -> Iterator[str]:
        letters = frozenset(form)
        for length in range(len(form) - _MOST_LETTERS_APART, len(form) + _MOST_LETTERS_APART + 1):
            # A word that lacks more of its letters cannot be alike enough, and comparing is dear.
            spare = len(form) - likeness * (len(form) + length) / 2
            for word in self._common_words.get((form[0], length), ()):
                if len(letters.difference(word)) <= spare and _likeness(word, form) >= likeness:
                    yield word

    @cached_property
    def _english(self) -> Lexicon:
        return self._lexicon if self._code == "en" else Language("en").lexicon

    @cached_property
    def _alphabet(self) -> frozenset[str]:
        words = [word for group in self._common_words.values() for word in group]
        uses = Counter("".join(word for word in words if not word.isascii()))
        least = _LEAST_SHARE_WITH_A_LETTER * len(words)
        return frozenset(ascii_lowercase).union(each for each in uses if uses[each] >= least)

    @cached_property
    def _common_words(self) -> dict[tuple[str, int], list[str]]:
        """By first letter, which a misspelling nearly always keeps, and by length."""
        words = defaultdict(list)
        for word in self._lexicon.words_above("zipf", self._facts.least_zipf):
            if len(word) >= _SHORTEST_LOOKALIKE:
                words[word[0], len(word)].append(word)
        return words


def _likeness(word: str, form: str) -> float:
    return SequenceMatcher(None, word, form).ratio()


def _unaccented(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)
