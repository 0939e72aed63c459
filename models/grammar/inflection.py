"""What the analyzers need to know of a language's inflection and agreement."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from wordfit.models.grammar.edits import Edit

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

UNIVERSAL_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}
POS_LETTER = {name: letter for letter, name in UNIVERSAL_POS.items()}
PHRASE = "p"
"""The part of speech of a fixed phrase or a function word: it never inflects."""
_NEXT_WORD = re.compile(r" ?(\w+)")


class Inflection(ABC):
    contracted: Mapping[str, str] = MappingProxyType({})
    """The word that a preposition and an article are always written as: *a el* is *al*."""

    @abstractmethod
    def forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        """A word's spellings by tag, the usual one first. The tag of the lemma itself is ""."""

    @abstractmethod
    def lemmas(self, form: str, pos: str) -> Sequence[str]:
        """The words of that part of speech which have this form."""

    @abstractmethod
    def tag(self, token: Token, lemma: str, pos: str) -> str:
        """Which of the lemma's forms the token is."""

    def particle(self, token: Token) -> Token | None:
        """The other half of a word that is written apart here: *aan* for *vangt … aan*."""
        return None

    def joined_forms(self, form: str) -> Sequence[str]:
        """What a form may be with such a half before it: *aanvangt* and *opvangt* for *vangt*."""
        return ()

    def counterparts(self, tag: str, pos: str, other_pos: str) -> Sequence[str]:
        """The forms of another word that a writer may have meant by this form."""
        return [tag]

    def agree(self, span: Span, lemma: str, pos: str, form: str) -> list[Edit] | None:
        """What else must change when `form` replaces the span; None if nothing would mend it."""
        return []

    def replace(self, span: Span, edit: Edit, lemma: str, pos: str) -> list[Edit] | None:
        """The edit that puts a form of `lemma` in the span's place, and then all that it needs."""
        agreement = self.agree(span, lemma, pos, edit.text.lower())
        return None if agreement is None else [edit, *agreement]

    def reword(self, span: Span, edit: Edit, lemma: str, pos: str) -> list[Edit] | None:
        """As `replace`, where the writer's word is no error and the clause was built for it."""
        return self.replace(span, edit, lemma, pos)

    @cached_property
    def apart(self) -> Mapping[str, Sequence[str]]:
        """The preposition and the article in each contracted word."""
        return {one: two.split() for two, one in self.contracted.items()}

    def without_article(self, form: str) -> str:
        return self.apart[form][0] if form in self.apart else form

    def with_article(self, preposition: str, article: str) -> str:
        both = f"{preposition} {article}".strip()
        return self.contracted.get(both, both)

    def contract(self, text: str, edit: Edit) -> Edit:
        """Takes the article into the change of a preposition, if it joins the old or the new."""
        new = self.without_article(edit.text.lower())
        if old := self.apart.get(text[edit.start : edit.end].lower()):
            return edit if new == old[0] else edit._replace(text=self.with_article(new, old[1]))
        following = _NEXT_WORD.match(text, edit.end)
        if following and (joined := self.contracted.get(f"{new} {following[1]}")):
            return Edit(edit.start, following.end(), joined)
        return edit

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

    def phrase_forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        """Like `forms`, for a word or a phrase."""
        words = lemma.split()
        if len(words) < 2:
            return self.forms(lemma, pos)
        head = self.head(words, pos)
        return {
            tag: [" ".join([*words[:head], form, *words[head + 1 :]]) for form in spellings]
            for tag, spellings in self.forms(words[head], pos).items()
        }
