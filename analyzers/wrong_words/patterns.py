"""The words that choose a preposition, and the pattern that they make with it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from wordfit.models.catalogue.prepositions import Context, Pattern
from wordfit.models.language import Language

if TYPE_CHECKING:
    from spacy.tokens import Token

_SHAPES = {
    "<year>": re.compile(r"[12]\d{3}s?"),
    "<clock>": re.compile(r"\d\d?[:.]\d\d|o'clock|[ap]m"),
}
_WITHIN_A_PHRASE = ("det", "amod", "compound", "poss", "nummod", "predet", "nmod:poss")
_WITHIN_AN_OBJECT = ("NOUN", "PROPN", "PRON", "DET", "ADJ", "NUM")
_LONGEST_OBJECT = 5
_ADVERBIAL = ("npadvmod", "advmod", "obl")


class Link(NamedTuple):
    """A preposition, or "" for none, with the two words that it joins."""

    before: Token
    preposition: str
    after: Token
    first: Token
    """The preposition; or, if there is none, the token after the gap."""
    language: Language
    is_apart: bool = False
    """Whether only nearness links `before`, across a noun. Few patterns allow that."""

    def readings(self) -> Iterator[tuple[Context, Link]]:
        """The most particular first. The parser may be wrong, so the nearest words count too."""
        doc, start = self.first.doc, self.first.i + bool(self.preposition)
        befores = dict.fromkeys([self.before, *doc[max(0, self.first.i - 1) : self.first.i]])
        following = list(doc[start : start + 2])
        is_set_phrase = len(following) == 2 and following[1].dep_ == "fixed"
        afters = dict.fromkeys([self.after, *following[: 1 + is_set_phrase]])
        # A phrase that comes before its verb is not chosen by it.
        lefts = list(self._phrasal_verbs())
        lefts += [(n, t) for t in befores if t.i <= self.first.i for n in self._governors(t)]
        rights = [(name, token) for token in afters for name in _names(token)]
        rights[:0] = self._long_noun()
        pairs = [(left, right) for left in lefts for right in rights]
        # A day or a month chooses its own preposition, whatever comes before it.
        named = [r for r in rights if self.preposition and r[1].is_title and r[0].isalpha()]
        pairs += [(("", self.before), right) for right in named]
        pairs += [(left, ("", self.after)) for left in lefts]
        # "Next week" takes no preposition, but only where it says when.
        if self.preposition or self.after.dep_ in _ADVERBIAL:
            pairs += [(("", self.before), right) for right in rights]
        for (left, before), (right, after) in pairs:
            yield Context(left, self.preposition, right), self._replace(before=before, after=after)
        for before in self._across_a_noun():
            for left in self._governors(before):
                for right, after in (*rights, ("", self.after)):
                    link = self._replace(before=before, after=after, is_apart=True)
                    yield Context(left, self.preposition, right), link

    def _across_a_noun(self) -> Iterator[Token]:
        """The parser often gives a verb's preposition to its object."""
        start = max(0, self.first.i - _LONGEST_OBJECT)
        for token in reversed(self.first.doc[start : self.first.i]):
            if not token.i or not (token.pos_ in _WITHIN_AN_OBJECT or token.dep_ == "case"):
                break
            yield token.nbor(-1)

    def _long_noun(self) -> Iterator[tuple[str, Token]]:
        """A name of three words, such as *point of view*."""
        words = self.first.doc[self.after.i : self.after.i + 3]
        if len(words) == 3 and words[1].pos_ == "ADP":
            yield words.text.lower(), words[-1]

    def _phrasal_verbs(self) -> Iterator[tuple[str, Token]]:
        """The two words before it, as in *look forward to*."""
        if self.first.i > 1:
            verb, last = self.first.nbor(-2), self.first.nbor(-1)
            yield from ((f"{name} {last.norm_}", last) for name in self._governors(verb))

    def _governors(self, token: Token) -> list[str]:
        """The parser gets many a verb's lemma wrong, so the table's count too."""
        is_verb = token.pos_ in ("VERB", "AUX") or not token.i
        listed = self.language.inflection.lemmas(token.lower_, "v") if is_verb else ()
        # "Based on" and "thanks for" have patterns of their own.
        own = [] if "Fin" in token.morph.get("VerbForm", None) else [token.lower_]
        return list(dict.fromkeys([*own, *_spellings(token), *listed]))

    def contexts(self) -> list[Context]:
        return list(
            dict.fromkeys(context for context, link in self.readings() if not link.is_apart)
        )


class Match(NamedTuple):
    pattern: Pattern
    context: Context
    link: Link


def _spellings(token: Token) -> list[str]:
    return list(dict.fromkeys([token.lemma_.lower(), token.lower_]))


def _names(token: Token) -> list[str]:
    kinds = [kind for kind, shape in _SHAPES.items() if shape.fullmatch(token.lower_)]
    if token.like_num:
        kinds.append("<number>")
    if token.pos_ in ("VERB", "AUX", "PROPN"):
        kinds.append("<place>" if token.pos_ == "PROPN" else "<verb>")
    return [*_spellings(token), *kinds]


def _leads_to_its_head(token: Token) -> bool:
    """As each word before the noun does, in *a very big problem*."""
    role = token.head.dep_ if token.dep_ == "advmod" else token.dep_
    return role in _WITHIN_A_PHRASE and token.head.i > token.i


def link_at(language: Language, token: Token, preposition: str) -> Link:
    """Of a preposition; or, if that is "", of the gap before a token."""
    if preposition:
        before, after = language.syntax.linked_by(token)
        return Link(before, preposition, after, token, language)
    after = token
    while _leads_to_its_head(after):
        after = after.head
    # In "let him go", the verb before the object chooses.
    is_bare = after.pos_ in ("VERB", "AUX") and after.dep_ == "ccomp"
    before = after.head if is_bare else token.doc[max(0, token.i - 1)]
    return Link(before, "", after, token, language)


def find_pattern(language: Language, link: Link, wrong: str) -> Match | None:
    """One that lists this error, if there is one."""
    known = language.prepositions.get
    found = [
        Match(pattern, context, own)
        for context, own in link.readings()
        if (pattern := known(context)) and (pattern.apart or not own.is_apart)
    ]
    return max(found, key=lambda match: wrong in match.pattern.wrong, default=None)
