"""Phrases whose verb is never flagged."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile


class Idioms:
    def __init__(self, forms: Iterable[str]) -> None:
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for form in forms:
            self._by_first_word[_first_word(form)].append(form)

    def start(self, text: str) -> bool:
        """Whether one of them opens this text, which is in lower case."""
        return any(
            text.startswith(idiom) and not text[len(idiom) : len(idiom) + 1].isalpha()
            for idiom in self._by_first_word.get(_first_word(text), ())
        )


def _first_word(text: str) -> str:
    return "".join(takewhile(str.isalpha, text))
