"""Chooses the meaning that a word has in its sentence."""

from __future__ import annotations

import math
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from wordfit.analyzers.hard_words.vocabulary import Word
from wordfit.analyzers.sentence import tag_together
from wordfit.models.grammar.syntax import child
from wordfit.models.language import Language
from wordfit.models.languages import language_folder
from wordfit.models.lexical.definitions import Sense
from wordfit.models.scorers.substitution import GAP
from wordfit.models.tables import Floats

WEIGHTS_FILE = language_folder("en") / "trained" / "senses.toml"
"""Only English has labelled senses, and no sign is tied to one language."""

_NEAR_WEIGHT = 2
# Twice as much as being the commonest sense. The labelled words have too few such clues to fit it.
_SMALL_CLUE_WEIGHT = 2
# Zipf frequencies.
_COMMONEST_CLUE, _COMMONEST_DEFINING_WORD = 6, 5.5


class Choice(NamedTuple):
    word: Word
    senses: Sequence[Sense]


def meanings(language: Language, words: Sequence[Word]) -> list[str]:
    """Empty for a word that has no definition."""
    senses = {word: _senses(language, word) for word in words}
    choices = [Choice(word, own) for word, own in senses.items() if len(own) > 1]
    pairs = zip(choices, signs_of(language, choices), strict=True)
    best = {
        choice.word: (signs @ _weights() + _small_clues(language, choice)).argmax()
        for choice, signs in pairs
    }
    return [senses[word][best.get(word, 0)].meaning if senses[word] else "" for word in words]


def _senses(language: Language, word: Word) -> list[Sense]:
    """A word with no line for its part of speech was read as any that has one."""
    token, lemma, definitions = word.phrase.span.root, word.lemma, language.definitions
    is_participle = token.pos_ == "VERB" and "Part" in token.morph.get("VerbForm", [])
    if word.pos == "n" and is_participle and definitions.has(lemma, "a"):
        return definitions.senses(lemma, "a")
    is_noun = token.pos_ == "NOUN" and child(token, ("det", "poss")) is not None
    is_misread = word.pos == "v" and is_noun and lemma == token.lemma_.lower()
    if is_misread and language.related.of(lemma, "n"):
        return []
    return definitions.senses(lemma, word.pos)


def _small_clues(language: Language, choice: Choice) -> Floats:
    """Clues such as *zich* have no topic. Each counts where it stands by the word."""
    span, zipf = choice.word.phrase.span, language.lexicon.zipf
    beside = *span.doc[max(0, span.start - 2) : span.end + 2], *span.root.children
    small = {token.lower_ for token in beside if zipf(token.lower_) >= _COMMONEST_CLUE}
    found = [len(small.intersection(sense.clues)) for sense in choice.senses]
    return np.array(found, np.float32) * _SMALL_CLUE_WEIGHT


@cache
def _weights() -> Floats:
    return np.array(tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"])


def signs_of(language: Language, choices: Sequence[Choice]) -> list[Floats]:
    """A row for each sense: is it the commonest, do its stand-ins fit, and is its topic here?"""
    tagged, signs = tag_together(choice.word.phrase.sentence for choice in choices), []
    for choice in choices:
        (word, senses), groups = choice, _stand_ins(language, choice)
        slot = word.phrase.slot([form for group in groups for form in group])
        scores = language.substitution_heads.score(tagged[word.phrase.sentence], slot)[GAP]
        fits = _lifts(language, groups, dict(zip(slot.words, scores.tolist(), strict=True)))
        topics = np.array([_topics(language, sense) for sense in senses]) @ _context(language, word)
        signs.append(np.column_stack([np.arange(len(senses)) == 0, fits, topics]))
    return signs


def _stand_ins(language: Language, choice: Choice) -> list[list[str]]:
    """Each sense's, inflected like the word."""
    word, inflection = choice.word, language.inflection
    parts, span = word.lemma.split(), word.phrase.span
    head = min(inflection.head(parts, word.pos), len(span) - 1)
    tag = inflection.tag(span[head], parts[head], word.pos)
    return [
        [inflection.inflect(each, word.pos, tag) or each for each in sense.stand_ins]
        for sense in choice.senses
    ]


def _lifts(language: Language, groups: list[list[str]], scores: dict[str, float]) -> Floats:
    """How much likelier each group is here than anywhere. One with no score gets the mean."""

    def lift(group: Iterable[str]) -> float | None:
        scored = [form for form in group if not math.isnan(scores.get(form, math.nan))]
        lifts = [scores[form] - math.log(10) * language.lexicon.zipf(form) for form in scored]
        return sum(lifts) / len(lifts) if lifts else None

    lifts = list(map(lift, groups))
    mean = np.mean([each for each in lifts if each is not None] or [0])
    return np.array([0 if each is None else each - mean for each in lifts], np.float32)


def _context(language: Language, word: Word) -> Floats:
    """The sentence's other content words. Those linked to this one count for more."""
    span = word.phrase.span
    others = [t for t in span.doc if t.is_alpha and not span.start <= t.i < span.end]
    content = [token for token in others if not token.is_stop] or others or list(span)
    is_near = (
        span.start - 2 <= t.i <= span.end + 1
        or t == span.root.head
        or span.start <= t.head.i < span.end
        or span.start <= t.head.head.i < span.end
        for t in content
    )
    weights = np.array([_NEAR_WEIGHT if near else 1 for near in is_near], np.float32)
    return _unit(weights @ language.subwords.word_vectors([t.lower_ for t in content]))


@lru_cache(maxsize=2000)
def _topics(language: Language, sense: Sense) -> Floats:
    """A vector for its clues, and one for all its words."""
    zipf = language.lexicon.zipf
    defining = sense.meaning.replace(",", "").split()
    words = [*sense.clues, *sense.stand_ins]
    words += [word for word in defining if zipf(word) < _COMMONEST_DEFINING_WORD] or defining
    clues = [clue for clue in sense.clues if zipf(clue) < _COMMONEST_CLUE] or words
    vectors = language.subwords.word_vectors
    return np.array([_unit(vectors(group).sum(axis=0)) for group in (clues, words)])


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
