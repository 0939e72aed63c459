"""Phrases in which nothing is flagged as wrong."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordfit.models.words import WORD


class Idioms:
    def __init__(self, forms: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for form in forms:
            self._by_first_word[form.split()[0]].append(form)

    def find(self, text: str) -> Iterator[tuple[int, int]]:
        for word in WORD.finditer(text):
            for idiom in self._by_first_word.get(word[0].lower(), ()):
                start, end = word.start(), word.start() + len(idiom)
                if text[start:end].lower() == idiom and not text[end : end + 1].isalpha():
                    yield start, end
