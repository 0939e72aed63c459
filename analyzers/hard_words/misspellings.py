"""Whether a word that no list has may be a slip for a common word, or for two."""

from __future__ import annotations

from collections import defaultdict
from difflib import get_close_matches
from functools import cached_property

from wordfit.models.language import Language

_SHORTEST_LOOKALIKE = 6
_MOST_LETTERS_APART = 2


class Misspellings:
    def __init__(self, language: Language) -> None:
        self._lexicon = language.lexicon
        self._facts = language.hard_word_facts.misspellings

    def may_be_one(self, form: str) -> bool:
        halves = (f"{form[:place]} {form[place:]}" for place in range(2, len(form) - 1))
        is_joined = any(self._lexicon.zipf(each) > self._facts.least_zipf for each in halves)
        return is_joined or self._is_near_a_common_word(form)

    def _is_near_a_common_word(self, form: str) -> bool:
        likeness, letters, near = self._facts.likeness, frozenset(form), []
        for length in range(len(form) - _MOST_LETTERS_APART, len(form) + _MOST_LETTERS_APART + 1):
            # A word that lacks more of its letters cannot be alike enough, and comparing is dear.
            spare = len(form) - likeness * (len(form) + length) / 2
            common = self._common_words.get((form[0], length), ())
            near += [word for word in common if len(letters.difference(word)) <= spare]
        return bool(get_close_matches(form, near, n=1, cutoff=likeness))

    @cached_property
    def _common_words(self) -> dict[tuple[str, int], list[str]]:
        """By first letter, which a misspelling nearly always keeps, and by length."""
        words = defaultdict(list)
        for word in self._lexicon.words_above("zipf", self._facts.least_zipf):
            if len(word) >= _SHORTEST_LOOKALIKE:
                words[word[0], len(word)].append(word)
        return words
