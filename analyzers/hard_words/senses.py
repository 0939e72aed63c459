"""Chooses the meaning that a word has in its sentence."""

from __future__ import annotations

import math
import tomllib
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from wordfit.analyzers.hard_words.vocabulary import Word
from wordfit.models.language import Language
from wordfit.models.languages import language_folder
from wordfit.models.lexical.definitions import Sense
from wordfit.models.tables import Floats

WEIGHTS_FILE = language_folder("en") / "trained" / "senses.toml"
"""Only English has labelled senses, and no sign is tied to one language."""

_NEAR_WEIGHT = 2
# Zipf frequencies.
_COMMONEST_CLUE, _COMMONEST_DEFINING_WORD = 6, 5.5


class Choice(NamedTuple):
    word: Word
    senses: Sequence[Sense]


def meanings(language: Language, words: Sequence[Word]) -> list[str]:
    """Empty for a word that has no definition."""
    senses = {word: language.definitions.senses(word.lemma, word.pos) for word in words}
    choices = [Choice(word, own) for word, own in senses.items() if len(own) > 1]
    best, unsure = {}, []
    for choice, signs in zip(choices, quick_signs(language, choices), strict=True):
        quick = chances(signs, _weights("quick"))
        best[choice.word] = quick.argmax()
        if quick.max() < language.hard_word_facts.sure_of_a_sense and choice.senses[0].stand_ins:
            unsure.append((choice, signs))
    fits = masked_signs(language, [choice for choice, _ in unsure])
    for (choice, signs), fit in zip(unsure, fits, strict=True):
        best[choice.word] = chances(np.column_stack([signs, fit]), _weights("all")).argmax()
    return [senses[word][best.get(word, 0)].meaning if senses[word] else "" for word in words]


@cache
def _weights(name: str) -> Floats:
    return np.array(tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))[name])


def chances(signs: Floats, weights: Floats) -> Floats:
    scores = signs @ weights
    odds = np.exp(scores - scores.max())
    return np.asarray(odds / odds.sum())


def quick_signs(language: Language, choices: Sequence[Choice]) -> list[Floats]:
    """A row for each sense: is it the commonest, do its stand-ins fit, and is its topic here?"""
    forms = [_stand_ins(language, choice) for choice in choices]
    slots = [
        choice.word.phrase.slot([form for group in groups for form in group])
        for choice, groups in zip(choices, forms, strict=True)
    ]
    signs = []
    for (word, senses), groups, slot, scores in zip(
        choices, forms, slots, language.bilstm.score(slots), strict=True
    ):
        fits = _lifts(language, groups, dict(zip(slot.words, scores.tolist(), strict=True)))
        topics = np.array([_topics(language, sense) for sense in senses]) @ _context(language, word)
        signs.append(np.column_stack([np.arange(len(senses)) == 0, fits, topics]))
    return signs


def masked_signs(language: Language, choices: Sequence[Choice]) -> list[Floats]:
    """How well each sense's stand-ins fit. It costs one pass for a word."""
    model, slots = language.masked_model, [choice.word.phrase.slot() for choice in choices]
    signs = []
    for choice, slot, fit in zip(choices, slots, model.read(slots), strict=True):
        groups = _stand_ins(language, choice)
        whole = (form for group in groups for form in group if model.count_pieces(slot, form) == 1)
        signs.append(_lifts(language, groups, {form: fit.estimate(form) for form in whole}))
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
    return _unit(weights @ language.masked_model.word_vectors([t.lower_ for t in content]))


@lru_cache(maxsize=2000)
def _topics(language: Language, sense: Sense) -> Floats:
    """A vector for its clues, and one for all its words."""
    zipf = language.lexicon.zipf
    defining = sense.meaning.replace(",", "").split()
    words = [*sense.clues, *sense.stand_ins]
    words += [word for word in defining if zipf(word) < _COMMONEST_DEFINING_WORD] or defining
    clues = [clue for clue in sense.clues if zipf(clue) < _COMMONEST_CLUE] or words
    vectors = language.masked_model.word_vectors
    return np.array([_unit(vectors(group).sum(axis=0)) for group in (clues, words)])


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
