"""What the analyzers need to know of a language's inflection and agreement."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

UNIVERSAL_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
POS_LETTER = {name: letter for letter, name in UNIVERSAL_POS.items()}
PHRASE = "p"
"""The part of speech of a fixed phrase or a function word: it never inflects."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply_edits(text: str, edits: Sequence[Edit]) -> str:
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    return text


def shift_at(offset: int, edits: Sequence[Edit]) -> int:
    """How far the edits move what is at an offset."""
    return sum(len(edit.text) - (edit.end - edit.start) for edit in edits if edit.start < offset)


def match_case(word: str, model: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if model[:1].isupper() else word


class Grammar(ABC):
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @abstractmethod
    def forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        """A word's spellings by tag, the usual one first. The tag of the lemma itself is ""."""

    @abstractmethod
    def lemmas(self, form: str, pos: str) -> Sequence[str]:
        """The words of that part of speech which have this form."""

    @abstractmethod
    def tag(self, token: Token, lemma: str, pos: str) -> str:
        """Which of the lemma's forms the token is."""

    def agree(self, span: Span, lemma: str, pos: str, form: str) -> list[Edit] | None:
        """What else must change when `form` replaces the span; None if nothing would mend it."""
        return []

    def inflect(self, lemma: str, pos: str, tag: str) -> str | None:
        """A phrase inflects its head: *found out*."""
        if not tag:
            return lemma
        words = lemma.split()
        head = self.head(words, pos)
        spellings = self.forms(words[head], pos).get(tag)
        return " ".join([*words[:head], spellings[0], *words[head + 1 :]]) if spellings else None

    def head(self, words: Sequence[str], pos: str) -> int:
        return 0
