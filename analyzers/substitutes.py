"""Simpler words for a target: candidates are weighed in context, selected and ranked."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from wordfit.analyzers.candidates import Candidate, Target
from wordfit.analyzers.company import company_features
from wordfit.analyzers.sentence import Slot, as_prompted, parse, read_contexts
from wordfit.models.encoder import Fit, Gap
from wordfit.models.grammar import match_case
from wordfit.models.language import Language

_REACH = 12
_GUESSES = 12
_MOST_SPELLED_OUT = 2
_POS_CODES = "vnarp"


def substitutes(language: Language, slot: Slot) -> list[str]:
    parse(language, [slot.sentence])
    target = Target(language, slot)
    rank(language, [target])
    return [match_case(candidate.form, slot.text) for candidate in target.candidates]


def rank(language: Language, targets: Sequence[Target]) -> None:
    """Fills each target's candidates, best first."""
    weigh(language, targets)
    order(language, targets)


def order(language: Language, targets: Sequence[Target]) -> None:
    candidates = [candidate for target in targets for candidate in target.candidates]
    rows = [candidate.features for candidate in candidates]
    scores = language.ranking_trees.scores(rows).tolist()
    chances = language.selection_trees.probabilities(rows).tolist()
    for candidate, score, chance in zip(candidates, scores, chances, strict=True):
        candidate.score, candidate.keeps_meaning = score, chance
    for target in targets:
        target.candidates.sort(key=lambda candidate: -candidate.score)


def weigh(language: Language, targets: Sequence[Target]) -> None:
    """Finds the candidates and their features."""
    encoder = language.encoder
    read_contexts(language, (target.slot for target in targets))
    gaps: list[Gap] = []
    for target in targets:
        target.add_listed()
        gaps += _gaps(language, target)
    fits = encoder.fit(gaps)
    for index, target in enumerate(targets):
        plain, hinted = fits[2 * index : 2 * index + 2]
        target.add_guessed(encoder.guesses(hinted, _GUESSES))
        if target.candidates:
            describe(language, target)
            _add_fit(language, target, "plain", gaps[2 * index], plain)
            _add_fit(language, target, "hinted", gaps[2 * index + 1], hinted)
            _add_agreement(language, target)


def _gaps(language: Language, target: Target) -> tuple[Gap, Gap]:
    """The bare gap says what fits the sentence; with the word beside it, what means the same."""
    slot = target.slot
    plain = slot.sentence.gap(slot.start, slot.end, _REACH)
    hinted = Gap(plain.left, f" ({target.word}){plain.right}")
    # A word of several tokens costs a pass for each, so only the likeliest get them.
    listed = target.entry.words if target.entry else []
    forms = [as_prompted(c.form, slot.text, plain) for c in target.candidates if c.lemma in listed]
    long = [f for f in forms[:4] if len(language.encoder.word_tokens(plain.spaced(f))) > 1]
    return plain.offering(long[:_MOST_SPELLED_OUT]), hinted


def _add_fit(language: Language, target: Target, name: str, gap: Gap, fit: Fit) -> None:
    spelled_out = dict(zip(gap.options, fit.options.tolist(), strict=True))
    best = float(fit.tokens.max())

    def score(form: str) -> tuple[float, int]:
        word = as_prompted(form, target.slot.text, gap)
        tokens = language.encoder.word_tokens(gap.spaced(word))
        return spelled_out.get(word, float(fit.tokens[tokens[0]])), len(tokens)

    own, own_tokens = score(target.word)
    scores = [score(candidate.form) for candidate in target.candidates]
    leader = max(value for value, _ in scores)
    for candidate, (value, tokens) in zip(target.candidates, scores, strict=True):
        candidate.features |= {
            name: value,
            f"{name}_behind_leader": value - leader,
            f"{name}_behind_best": value - best,
            f"{name}_gain": value - own if own_tokens == 1 else math.nan,
            f"{name}_own": own if own_tokens == 1 else math.nan,
            f"{name}_lift": value - math.log(10) * candidate.features["zipf"],
            "tokens": tokens,
        }


def _add_agreement(language: Language, target: Target) -> None:
    """How near each candidate is to the target, and to the others that fit well."""
    rows = [candidate.features for candidate in target.candidates]
    vectors = language.encoder.word_vectors([target.word, *(c.form for c in target.candidates)])
    cosines = vectors[1:] @ vectors.T
    both = np.array([row["plain"] + row["hinted"] for row in rows])
    weights = np.exp((both - both.max()) / 3)
    consensus = cosines[:, 1:] @ weights / weights.sum()
    for index, row in enumerate(rows):
        row["embedding_cosine"] = float(cosines[index, 0])
        row["consensus"] = float(consensus[index])
        row["both_behind_leader"] = float(both[index] - both.max())
        row["hint_effect"] = row["hinted"] - row["plain"]


def describe(language: Language, target: Target) -> None:
    """The features that need no language model."""
    lexicon, entry, candidates = language.lexicon, target.entry, target.candidates
    own_zipf, own_level = lexicon.zipf(target.word), target.level
    shared = {"own_zipf": own_zipf, "own_level": own_level, "pos": _POS_CODES.index(target.pos)}
    shared["own_words"] = len(target.word.split())
    if entry is not None:
        shared |= {"kind": entry.kind, "senses": len(entry.senses), "listed": len(entry.words)}
    company = company_features(
        language, target.span, target.lemma, [c.lemma.split()[0] for c in candidates]
    )
    assert target.slot.context is not None
    words = [form.split()[0] for form in (target.word, *(c.form for c in candidates))]
    own_lstm, *lstm = language.slots.scores(target.slot.context, words).tolist()
    for candidate, seen, fit in zip(candidates, company, lstm, strict=True):
        zipf, level = lexicon.zipf(candidate.form), lexicon.level(candidate.lemma)
        candidate.features = shared | seen | _source_features(language, target, candidate)
        candidate.features |= {
            "zipf": zipf,
            "zipf_gain": zipf - own_zipf,
            "level": level,
            "level_gain": own_level - level,
            "letters": len(candidate.form),
            "words": len(candidate.form.split()),
            "lstm": fit,
            "lstm_gain": fit - own_lstm,
            "lstm_own": own_lstm,
            "lstm_lift": fit - math.log(10) * zipf,
            "own_lstm_lift": own_lstm - math.log(10) * own_zipf,
        }


def _source_features(language: Language, target: Target, candidate: Candidate) -> dict[str, float]:
    features: dict[str, float] = {}
    if (link := target.links.get(candidate.lemma)) is not None:
        features |= {"relation": link.relation, "similarity": link.similarity}
        if link.sense:
            features |= {"wordnet_sense": -link.sense, "wordnet_other_sense": -link.other_sense}
    listed = target.entry.words if target.entry else []
    if target.entry is not None and candidate.lemma in listed:
        senses = target.entry.senses
        sense = next(index for index, words in enumerate(senses) if candidate.lemma in words)
        features["listed_place"] = -listed.index(candidate.lemma)
        features["listed_sense"] = -sense
        features["listed_place_in_sense"] = -senses[sense].index(candidate.lemma)
    if (other := language.thesaurus.get(candidate.lemma, target.pos)) is not None:
        features["shared_listing"] = len({target.lemma, *listed}.intersection(other.words))
    return features
