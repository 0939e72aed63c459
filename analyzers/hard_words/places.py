"""The signs of a word's place in its sentence, by which a language's frames know it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from wordfit.analyzers.hard_words.target import Target
from wordfit.models.grammar.syntax import Syntax, child
from wordfit.models.lexical.frames import Frame

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_DETERMINERS = ("det", "poss", "nummod")


def frames_at(target: Target) -> list[Frame]:
    frames = target.language.frames
    signs = _signs(target) if frames else ()
    return [frame for frame in frames if frame.applies(target.lemma, target.pos, signs)]


def _frame(syntax: Syntax, word: Token, span: Span) -> str:
    parts = syntax.frame(word).split("+")
    # What follows the preposition of "refrain from" is the whole verb's complement.
    if parts == [""] and span[-1].head == word and (noun := child(span[-1], ("pobj", "pcomp"))):
        return "ing" if noun.tag_ == "VBG" else "object"
    # The parser takes the first half of "It is late, so we hurry" for a complement.
    has_clause = any(node.dep_ in syntax.clauses for node in word.rights)
    return "+".join(part for part in parts if has_clause or not part.startswith("subject-"))


def _signs(target: Target) -> list[str]:
    span, syntax = target.span, target.language.syntax
    word = span[0] if target.pos == "v" else span.root
    head, determiner = word.head, child(word, _DETERMINERS)
    values = {
        "frame": _frame(syntax, word, span),
        "form": target.tag,
        "dep": word.dep_,
        "head": head.pos_,
        "head-form": head.tag_,
        "head-word": head.lemma_.lower(),
        "determiner": determiner.lower_ if determiner is not None else None,
    }
    for token in span.doc[: span.start]:
        if token.pos_ == "VERB" or token.tag_ == "MD":
            values["modal" if token.tag_ == "MD" else "verb"] = token.lemma_.lower()
    if (subject := child(word, ("nsubj",))) is not None:
        values["subject"] = subject.lemma_.lower()
    if (thing := syntax.object_of(word)) is not None:
        values["object"] = thing.lemma_.lower()
        if word.i < thing.i < len(span.doc) - 1:
            values["after-object"] = thing.nbor().lower_
    if (preposition := syntax.preposition(word)) is not None and preposition.i >= span.end:
        values["preposition"] = preposition.lower_
    for name, place in (("previous", span.start - 1), ("next", span.end)):
        if 0 <= place < len(span.doc):
            values[name] = span.doc[place].lower_
    is_passive = child(word, syntax.passive_auxiliaries) is not None
    facts = {
        "before": head.i > word.i and word.dep_ in syntax.modifiers,
        "determined": child(head, _DETERMINERS) is not None,
        "passive": is_passive or (word.dep_ in ("acl", "conj") and word.tag_ == "VBN"),
        "perfect": not is_passive and child(word, ("aux",)) is not None,
    }
    return [
        *(f"{name}={value}" for name, value in values.items() if value is not None),
        *(name for name, holds in facts.items() if holds),
        *(f"child={node.dep_}" for node in word.children if not span.start <= node.i < span.end),
    ]
