"""Finds listed words and phrases in a sentence, in any of their forms."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.models.grammar.inflection import Inflection
from wordfit.models.lexical.headwords import Headword
from wordfit.models.words import lower_tokens

_KEY_LETTERS = 3


class PhraseIndex:
    """Inflecting them all is slow, so each waits for a sentence that has its key."""

    def __init__(
        self, inflection: Inflection, headwords: Iterable[Headword], *, at_once: bool = False
    ) -> None:
        """`at_once` is for a user's words, where no test has shown that each form has the key."""
        self._inflection = inflection
        self._headwords: dict[str, list[Headword]] = defaultdict(list)
        for headword in headwords:
            self._headwords["" if at_once else self._key(*headword)].append(headword)
        self._forms = cache(self._inflected)

    def _key(self, lemma: str, pos: str) -> str:
        """The start of a word that does not inflect."""
        words = lemma.split()
        head = self._inflection.head(words, pos)
        steady = " ".join(words[:head] + words[head + 1 :]) or lemma.partition("-")[0]
        return max(lower_tokens(steady), key=len)[:_KEY_LETTERS]

    def _inflected(self, key: str) -> dict[str, list[tuple[list[str], Headword]]]:
        """Each form's tokens, by the first."""
        found = defaultdict(list)
        for lemma, pos in self._headwords[key]:
            for form in {lemma}.union(*self._inflection.phrase_forms(lemma, pos).values()):
                tokens = lower_tokens(form)
                found[tokens[0]].append((tokens, (lemma, pos)))
        return found

    def find(self, sentence: Sentence) -> Iterator[tuple[Phrase, list[Headword]]]:
        """In order, the longest first. They may overlap."""
        words, found = sentence.tokens.lower, defaultdict(list)
        keys = {word[:letters] for word in words for letters in range(_KEY_LETTERS + 1)}
        for key in sorted(self._headwords.keys() & keys):
            forms = self._forms(key)
            for first, word in enumerate(words):
                for tokens, headword in forms.get(word, ()):
                    if words[first : first + len(tokens)] == tokens:
                        found[first, first + len(tokens)].append(headword)
        for first, after in sorted(found, key=lambda run: (run[0], -run[1])):
            yield Phrase(sentence, *sentence.tokens.bounds(first, after)), found[first, after]
