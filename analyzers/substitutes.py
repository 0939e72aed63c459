"""Simpler words for a target: candidates are weighed in context, selected and ranked."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from wordfit.analyzers.candidates import Candidate, Target
from wordfit.analyzers.company import company_features
from wordfit.analyzers.sentence import Sentence, Slot, as_prompted, parse, read_contexts
from wordfit.models.encoder import Fit, Gap
from wordfit.models.grammar import Edit, apply_edits, match_case, shift_at
from wordfit.models.graph import Floats
from wordfit.models.language import Language
from wordfit.models.trees import Features, Trees

_REACH = 12
_GUESSES = 12
_POS_CODES = "vnarp"
_SELECTION_WEIGHT = 0.5
_MISFIT_FACTOR = 0.4
# The starts of features' names. A check reads one gap; ranking in full reads a second.
ONE_GAP_FEATURES = ("plain", "tokens", "embedding_")
TWO_GAP_FEATURES = ("hint", "consensus", "both_", "plain_behind_leader")
_MOST_AGREEMENTS = 2

_Agreement = tuple[Edit, ...]
_Reading = dict[_Agreement, tuple[Gap, Fit]]


def substitutes(language: Language, slot: Slot) -> list[str]:
    parse(language, [slot.sentence])
    target = Target(language, slot)
    rank(language, [target])
    return [match_case(candidate.form, slot.text) for candidate in target.candidates]


def glance(language: Language, targets: Sequence[Target]) -> None:
    """A first opinion of the targets' candidates, without the language model."""
    read_contexts(language, (target.slot for target in targets))
    for target in targets:
        _describe(language, target)
    _judge(language.selection_glance_trees, targets)


def select(language: Language, targets: Sequence[Target]) -> None:
    """After a glance: how likely each candidate is to fit the sentence and keep its meaning."""
    readings = _read(language, [_plain_gaps(language, target) for target in targets])
    for target, plain in zip(targets, readings, strict=True):
        _add_fit(language, target, "plain", plain)
        _add_cosines(language, target)
    _judge(language.selection_trees, targets)


def rank(language: Language, targets: Sequence[Target]) -> None:
    """Fills each target's candidates from every source, best first."""
    weigh(language, targets)
    order(language, targets)


def order(language: Language, targets: Sequence[Target]) -> None:
    _judge(language.selection_trees, targets)
    candidates = [candidate for target in targets for candidate in target.candidates]
    scores = language.ranking_trees.scores([candidate.features for candidate in candidates])
    for candidate, score in zip(candidates, scores.tolist(), strict=True):
        odds = candidate.keeps_meaning / (1 - candidate.keeps_meaning)
        candidate.score = score + _SELECTION_WEIGHT * math.log(odds)
    for target in targets:
        target.candidates.sort(key=lambda candidate: -candidate.score)


def _judge(trees: Trees, targets: Sequence[Target]) -> None:
    candidates = [candidate for target in targets for candidate in target.candidates]
    chances = trees.probabilities([candidate.features for candidate in candidates])
    for candidate, chance in zip(candidates, chances.tolist(), strict=True):
        candidate.keeps_meaning = chance * (_MISFIT_FACTOR if _misfits(candidate.features) else 1)


def _misfits(features: Features) -> bool:
    """Whether a well-attested word all but never takes the complement that the writer's word has.

    *Is derived from* must not become *is come from*, nor *identical to* become *the same to*.
    """
    is_verb, is_phrase = features["pos"] == _POS_CODES.index("v"), features["words"] > 1
    # A phrasal verb has frames of its own, which its head's counts do not show.
    is_comparable = is_verb and (not is_phrase or features["own_words"] > 1)
    lacks_frame = is_comparable and features["frame_gain"] < -1.5 and features["frame_lift"] < 0.1
    # "Se personaron" must not become "se acudieron".
    lacks_frame |= bool(features.get("follows_reflexive")) and features["previous_lift"] < 0
    is_selected = features.get("own_preposition_lift", 0) > 1
    return lacks_frame or (is_selected and features["preposition_lift"] < -1)


def weigh(language: Language, targets: Sequence[Target]) -> None:
    """Finds the candidates and all their features."""
    read_contexts(language, (target.slot for target in targets))
    gaps: list[dict[_Agreement, Gap]] = []
    for target in targets:
        target.add_listed()
        target.add_related()
        plain = _plain_gaps(language, target)
        # The bare gap says what fits the sentence; with the word beside it, what means the same.
        hinted = {key: Gap(gap.left, f" ({target.word}){gap.right}") for key, gap in plain.items()}
        gaps += plain, hinted
    readings = _read(language, gaps)
    for target, bare, with_hint in zip(targets, readings[::2], readings[1::2], strict=True):
        target.add_guessed(language.encoder.guesses(with_hint[()][1], _GUESSES))
        if target.candidates:
            _describe(language, target)
            _add_fit(language, target, "plain", bare)
            _add_fit(language, target, "hinted", with_hint)
            _add_consensus(target, _add_cosines(language, target))


def _plain_gaps(language: Language, target: Target) -> dict[_Agreement, Gap]:
    """A word is scored with the article that it would have: *difficult* never follows *an*."""
    slot = target.slot
    listed = target.entry.words[:4] if target.entry else []
    # A word of several tokens costs a pass for each, so only the likeliest get them.
    spare = language.facts["most_spelled_out"]
    gaps: dict[_Agreement, Gap] = {(): slot.sentence.gap(slot.start, slot.end, _REACH)}
    for candidate in target.candidates:
        edits = tuple(candidate.agreement)
        if edits not in gaps and len(gaps) < _MOST_AGREEMENTS:
            shift = shift_at(slot.start, edits)
            agreed = Sentence(apply_edits(slot.sentence.text, edits))
            gaps[edits] = agreed.gap(slot.start + shift, slot.end + shift, _REACH)
        if spare and edits in gaps and candidate.lemma in listed:
            gap = gaps[edits]
            word = as_prompted(candidate.form, slot.text, gap)
            if len(language.encoder.word_tokens(gap.spaced(word))) > 1:
                gaps[edits], spare = gap.offering([*gap.options, word]), spare - 1
    return gaps


def _read(language: Language, gaps: Sequence[dict[_Agreement, Gap]]) -> list[_Reading]:
    fits = iter(language.encoder.fit([gap for group in gaps for gap in group.values()]))
    return [{key: (gap, next(fits)) for key, gap in group.items()} for group in gaps]


def _add_fit(language: Language, target: Target, name: str, reading: _Reading) -> None:
    def score(form: str, edits: _Agreement) -> tuple[float, int]:
        gap, fit = reading.get(edits, reading[()])
        word = as_prompted(form, target.slot.text, gap)
        tokens = language.encoder.word_tokens(gap.spaced(word))
        value = (
            fit.options[gap.options.index(word)] if word in gap.options else fit.tokens[tokens[0]]
        )
        return float(value), len(tokens)

    best = float(reading[()][1].tokens.max())
    own, own_tokens = score(target.word, ())
    scores = [score(candidate.form, tuple(candidate.agreement)) for candidate in target.candidates]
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


def _add_cosines(language: Language, target: Target) -> Floats:
    """Returns those among the candidates."""
    vectors = language.encoder.word_vectors([target.word, *(c.form for c in target.candidates)])
    for candidate, cosine in zip(target.candidates, vectors[1:] @ vectors[0], strict=True):
        candidate.features["embedding_cosine"] = float(cosine)
    return vectors[1:] @ vectors[1:].T


def _add_consensus(target: Target, cosines: Floats) -> None:
    """How near each candidate is to the others that fit well."""
    rows = [candidate.features for candidate in target.candidates]
    both = np.array([row["plain"] + row["hinted"] for row in rows])
    weights = np.exp((both - both.max()) / 3)
    consensus = cosines @ weights / weights.sum()
    for index, row in enumerate(rows):
        row["consensus"] = float(consensus[index])
        row["both_behind_leader"] = float(both[index] - both.max())
        row["hint_effect"] = row["hinted"] - row["plain"]


def _describe(language: Language, target: Target) -> None:
    """The features that need no language model."""
    lexicon, entry, candidates = language.lexicon, target.entry, target.candidates
    own_zipf, own_level = lexicon.zipf(target.word), target.level
    shared = {"own_zipf": own_zipf, "own_level": own_level, "pos": _POS_CODES.index(target.pos)}
    if target.pos == "v" and target.span.start:
        before = target.span.doc[target.span.start - 1]
        shared["follows_reflexive"] = before.lower_ in language.facts["reflexive_pronouns"]
    shared["own_words"] = len(target.word.split())
    if entry is not None:
        shared |= {"kind": entry.kind, "senses": len(entry.senses), "listed": len(entry.words)}
    phrases = [lemma.split() for lemma in (target.lemma, *(c.lemma for c in candidates))]
    own, *heads = (phrase[language.grammar.head(phrase, target.pos)] for phrase in phrases)
    company = company_features(language, target.span, own, heads)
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
