"""Reads a sentence's words as dictionary words, each with its level."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordfit.analyzers.hard_words.misspellings import Misspellings
from wordfit.analyzers.hard_words.phrases import PhraseIndex
from wordfit.analyzers.hard_words.target import headword
from wordfit.analyzers.sentence import Phrase, Sentence, parse_together
from wordfit.models.grammar.inflection import PHRASE, POS_LETTER, UNIVERSAL_POS
from wordfit.models.language import Language
from wordfit.models.languages import CEFR, LANGUAGE_NAMES, is_above
from wordfit.models.lexical.headwords import Headword
from wordfit.models.words import is_contraction

_LONGEST_ACRONYM = 5
_SHORTEST_HARD_WORD = 3
_CAPITAL_SHARE_OF_A_NAME = 0.5
_LONGEST_WORD = 30


class Word(NamedTuple):
    """A running word, or a phrase that has a definition."""

    phrase: Phrase
    lemma: str
    pos: str
    level: float | None
    """None for a name, a misspelling or a piece of a word."""
    is_name: bool = False


class Vocabulary:
    def __init__(self, language: Language) -> None:
        self._language = language
        heads = [h for h in language.definitions.heads() if not h[0].lstrip("-").isalpha()]
        # An easy compound has no definition, and its parts may be hard: "old-fashioned".
        defined = {lemma for lemma, _ in heads}
        heads += [h for h in language.levels.labelled() if "-" in h[0] and h[0] not in defined]
        self._phrases = PhraseIndex(language.inflection, heads)
        self._highest_level = lru_cache(maxsize=50_000)(self._highest_level_of)
        self._misspellings = Misspellings(language)
        self._is_rare_term = lru_cache(maxsize=5_000)(self._looks_like_a_term)

    def words(self, sentences: Sequence[Sentence]) -> list[list[Word]]:
        """All of each sentence's, in order."""
        parse_together(sentences)
        return [self._read(each, self._listed(each), None) for each in sentences]

    def hard_words(self, sentences: Sequence[Sentence], reader: str) -> list[Word]:
        """Those above a level. A sentence with no sign of one is not parsed."""
        listed = {sentence: self._listed(sentence) for sentence in sentences}
        suspects = [
            sentence
            for sentence in sentences
            if listed[sentence] or any(self._may_be_above(w, reader) for w in sentence.tokens.lower)
        ]
        parse_together(suspects)
        return [
            word
            for sentence in suspects
            for word in self._read(sentence, listed[sentence], reader)
            if word.level and is_above(word.level, reader)
        ]

    def _listed(self, sentence: Sentence) -> list[tuple[Phrase, list[Headword]]]:
        return list(self._phrases.find(sentence))

    def _read(
        self, sentence: Sentence, listed: list[tuple[Phrase, list[Headword]]], reader: str | None
    ) -> list[Word]:
        phrases: dict[int, Word] = {}
        for phrase, headwords in listed:
            if phrase.start not in phrases and (word := self._phrase(phrase, headwords)):
                phrases[phrase.start] = word
        tokens = sentence.tokens
        words: list[Word] = []
        for index, (start, form) in enumerate(zip(tokens.starts, tokens.lower, strict=True)):
            if words and start < words[-1].phrase.end:
                continue
            if start in phrases:
                words.append(phrases[start])
            elif form.isalpha() and (reader is None or self._may_be_above(form, reader)):
                words.append(self._word(Phrase(sentence, *tokens.bounds(index, index + 1))))
        return words

    def _phrase(self, phrase: Phrase, headwords: list[Headword]) -> Word | None:
        """None where its words only stand side by side, as in "the bank on the corner"."""
        span = phrase.span
        if not span or len(span.text) != len(phrase.text) or " -" in phrase.text:
            return None
        roots = [t for t in span if t.head == t or not span.start <= t.head.i < span.end]
        tagged = "v" if span[0].pos_ in ("VERB", "AUX") else POS_LETTER.get(span.root.pos_)
        for lemma, pos in sorted(headwords, key=lambda each: each[1] != tagged):
            is_whole = pos == PHRASE or len(roots) == 1 or " " not in lemma
            is_term = self._language.definitions.is_term(lemma, pos)
            if pos == "v" and " " in lemma:
                is_whole &= tagged == "v"
            if is_whole or (is_term and pos != "v"):
                return Word(phrase, lemma, pos, self._language.levels.of(lemma, pos))
        return None

    def _word(self, phrase: Phrase) -> Word:
        language, form, span = self._language, phrase.whole, phrase.span
        if self._is_name(phrase):
            return Word(phrase, form, "n", None, is_name=True)
        if is_contraction(phrase.sentence.text, phrase.start, phrase.end):
            return Word(phrase, form, PHRASE, 1)
        if self._is_piece(phrase):
            return Word(phrase, form, PHRASE, None)
        lemma, pos = headword(language, form, span[0])
        # The grammar knows "reset" as "re-set".
        lemma = lemma.replace("-", "")
        # "Damages" and "impaired" are words of their own.
        if language.definitions.has(form, pos):
            lemma = form
        level = language.levels.of_form(form, lemma, pos)
        if not language.definitions.senses(lemma, pos):
            # The tagger often errs on a rare word.
            defined = (each for each in self.readings(form) if language.definitions.senses(*each))
            lemma, pos = next(defined, None) or self._only_verb(form) or (lemma, pos)
            level = min(filter(None, (level, language.levels.of(lemma, pos))), default=None)
        if level and len(form) < _SHORTEST_HARD_WORD and is_above(level, "a2"):
            level = None
        if self._ends_compound(phrase) and language.definitions.has(f"-{form}", "a"):
            lemma, pos = f"-{form}", "a"
        return Word(phrase, lemma, pos, level or (len(CEFR) if self._is_rare_term(form) else None))

    def _ends_compound(self, phrase: Phrase) -> bool:
        """There a word may have a meaning of its own, as in *London-bound*."""
        before = phrase.sentence.text[: phrase.start]
        return before.endswith("-") and before[-2:-1].isalnum()

    def _looks_like_a_term(self, form: str) -> bool:
        """A long word that no list has, and that is no slip."""
        shortest = self._language.hard_word_facts.shortest_rare_term
        is_long = 0 < shortest <= len(form) <= _LONGEST_WORD
        return is_long and not self._misspellings.may_be_one(form)

    def _only_verb(self, form: str) -> Headword | None:
        """If no other part of speech has the form, as with *llueva*."""
        lemmas = self._language.inflection.lemmas
        verbs = () if any(lemmas(form, pos) for pos in "nar") else lemmas(form, "v")
        return (verbs[0], "v") if verbs else None

    def _is_name(self, phrase: Phrase) -> bool:
        text, tokens = phrase.text, phrase.sentence.tokens
        if text.islower() or len(text) == 1:
            return False
        is_defined = self._is_defined(text.lower())
        share = self._language.lexicon.value(text.lower(), "capital_share", not is_defined)
        is_usually_one = share > _CAPITAL_SHARE_OF_A_NAME
        if not text.isupper():
            is_unsure = phrase.span[0].pos_ == "PROPN" and not is_defined
            return tokens.is_name(phrase.start, phrase.end) or is_usually_one or is_unsure
        index = tokens.index(phrase.start)
        beside = *tokens.words[max(0, index - 2) : index], *tokens.words[index + 1 : index + 3]
        is_shouted = any(len(word) > 1 and word.isupper() for word in beside)
        return is_usually_one or (len(text) <= _LONGEST_ACRONYM and not is_shouted)

    def _is_defined(self, form: str) -> bool:
        return any(self._language.definitions.has(*each) for each in self.readings(form))

    def _is_piece(self, phrase: Phrase) -> bool:
        """As in *co2*, or *non* in *non-toxic*. The halves of *tax-exempt* are words."""
        text, prefixes = phrase.sentence.text, self._language.hard_word_facts.prefixes
        before, after = text[: phrase.start][-1:], text[phrase.end : phrase.end + 1]
        is_prefix = after == "-" and phrase.text.lower() in prefixes
        return before.isalnum() or after.isalnum() or is_prefix

    def readings(self, form: str) -> Iterator[Headword]:
        """What a form may be, before any parse."""
        for pos in (*UNIVERSAL_POS, PHRASE):
            for lemma in dict.fromkeys([form, *self._language.inflection.lemmas(form, pos)]):
                yield lemma, pos

    def possible_readings(self, form: str) -> Iterator[Headword]:
        """Also with any particle that the sentence may have for it."""
        yield from self.readings(form)
        inflection = self._language.inflection
        for joined in inflection.joined_forms(form):
            yield from ((lemma, "v") for lemma in inflection.lemmas(joined, "v"))

    def _may_be_above(self, form: str, reader: str) -> bool:
        return is_above(self._highest_level(form), reader)

    def _highest_level_of(self, form: str) -> float:
        """A rare plural may be in no list, though its singular is."""
        levels = (self._language.levels.of(*each) for each in self.possible_readings(form))
        return max(filter(None, levels), default=6 if form.isalpha() else 1)


vocabulary_of = lru_cache(maxsize=len(LANGUAGE_NAMES))(Vocabulary)
