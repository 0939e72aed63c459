"""What the trees know of a substitute: from tables and the BiLSTM, then from the masked model."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordfit.analyzers import collocation
from wordfit.analyzers.hard_words.candidates import Candidate
from wordfit.analyzers.hard_words.target import Target
from wordfit.models.grammar.edits import Edit, apply_edits, shift_at
from wordfit.models.language import Language
from wordfit.models.scorers.masked import Fit
from wordfit.models.scorers.scorer import Slot
from wordfit.models.tables import Floats

POS_CODES = "vnarp"
_MOST_AGREEMENTS = 2
_FIT = ("", "_behind_best", "_gain", "_own", "_lift")

TABLE_FEATURES = collocation.FEATURES | {
    *("pos", "own_zipf", "own_level", "own_words", "follows_reflexive", "kind", "senses", "listed"),
    *("zipf", "zipf_gain", "level", "level_gain", "letters", "words"),
    *("lstm", "lstm_gain", "lstm_own", "lstm_lift", "own_lstm_lift"),
    *("relation", "similarity", "wordnet_sense", "wordnet_other_sense", "shared_listing"),
    *("listed_place", "listed_sense", "listed_place_in_sense"),
    # Only training sets it, on rows from another language.
    "is_borrowed",
}
PLAIN_FEATURES = TABLE_FEATURES | {"tokens", "embedding_cosine", *(f"plain{n}" for n in _FIT)}
"""What a check has: it reads each slot once."""
ALL_FEATURES = PLAIN_FEATURES | {
    *(f"hinted{name}" for name in _FIT),
    *(f"{name}_behind_leader" for name in ("plain", "hinted", "both")),
    *("consensus", "hint_effect"),
}

Row = Mapping[str, float]
Agreement = tuple[Edit, ...]
Fits = Mapping[Agreement, Fit]


class Options(NamedTuple):
    """A target's candidates, each with its features."""

    target: Target
    rows: Mapping[Candidate, Row]


def describe(language: Language, found: Mapping[Target, Sequence[Candidate]]) -> list[Options]:
    """With the table features."""
    slots = [
        target.phrase.slot([form.split()[0] for form in (target.word, *(c.form for c in group))])
        for target, group in found.items()
    ]
    return [
        Options(target, _table_rows(target, group, scores.tolist()))
        for (target, group), scores in zip(found.items(), language.bilstm.score(slots), strict=True)
    ]


def read_fits(
    language: Language, found: Mapping[Target, Sequence[Candidate]], *, hinted: bool = False
) -> list[Fits]:
    """The bare slot says what fits the sentence; with the word beside it, what means the same."""
    groups = [_slots(target, group, hinted) for target, group in found.items()]
    slots = [slot for group in groups for slot in group.values()]
    fits = iter(language.masked_model.read(slots, hinted=hinted))
    return [{agreement: next(fits) for agreement in group} for group in groups]


def with_plain(options: Options, plain: Fits) -> Options:
    target, rows = options
    model, slot = target.language.masked_model, target.phrase.slot()
    vectors = _vectors(options)
    more = [
        fit | {"tokens": model.count_pieces(slot, c.form), "embedding_cosine": float(cosine)}
        for c, fit, cosine in zip(
            rows, _fit_rows(options, "plain", plain), vectors[1:] @ vectors[0], strict=True
        )
    ]
    return _extended(options, more)


def with_hinted(options: Options, hinted: Fits) -> Options:
    """After `with_plain`. The consensus is how near each is to the others that fit well."""
    more, vectors = _fit_rows(options, "hinted", hinted), _vectors(options)[1:]
    plain = np.array([row["plain"] for row in options.rows.values()])
    hint = np.array([row["hinted"] for row in more])
    weights = np.exp((plain + hint - (plain + hint).max()) / 3)
    columns = {
        f"{name}_behind_leader": scores - scores.max()
        for name, scores in (("plain", plain), ("hinted", hint), ("both", plain + hint))
    }
    columns["consensus"] = vectors @ vectors.T @ weights / weights.sum()
    columns["hint_effect"] = hint - plain
    rows = [row | {n: float(c[i]) for n, c in columns.items()} for i, row in enumerate(more)]
    return _extended(options, rows)


def _extended(options: Options, more: Sequence[Row]) -> Options:
    pairs = zip(options.rows.items(), more, strict=True)
    return options._replace(rows={candidate: {**row, **new} for (candidate, row), new in pairs})


def _vectors(options: Options) -> Floats:
    words = [options.target.word, *(candidate.form for candidate in options.rows)]
    return options.target.language.masked_model.word_vectors(words)


def _slots(target: Target, group: Sequence[Candidate], hinted: bool) -> dict[Agreement, Slot]:
    """A word is scored with the article that it would have: *difficult* never follows *an*."""
    language, (text, start, end, _) = target.language, target.phrase.slot()
    # A word of several pieces costs a pass for each, so only the likeliest get them.
    listed = target.entry.words[:4] if target.entry and not hinted else []
    spare = language.hard_word_facts.most_spelled_out
    slots: dict[Agreement, Slot] = {(): Slot(text, start, end)}
    for lemma, form, edits in group:
        if edits not in slots and len(slots) < _MOST_AGREEMENTS:
            shift = shift_at(start, edits)
            slots[edits] = Slot(apply_edits(text, edits), start + shift, end + shift)
        slot = slots.get(edits)
        if (
            spare
            and slot
            and lemma in listed
            and language.masked_model.count_pieces(slot, form) > 1
        ):
            slots[edits], spare = slot._replace(words=(*slot.words, form)), spare - 1
    return slots


def _fit_rows(options: Options, name: str, fits: Fits) -> list[dict[str, float]]:
    target, bare = options.target, fits[()]
    is_whole = target.language.masked_model.count_pieces(target.phrase.slot(), target.word) == 1
    own = bare.estimate(target.word) if is_whole else math.nan
    rows = []
    for candidate, row in options.rows.items():
        value = fits.get(candidate.agreement, bare).estimate(candidate.form)
        values = value, value - bare.best, value - own, own, value - math.log(10) * row["zipf"]
        rows.append({name + kind: each for kind, each in zip(_FIT, values, strict=True)})
    return rows


def _table_rows(
    target: Target, group: Sequence[Candidate], lstm: Sequence[float]
) -> dict[Candidate, Row]:
    language, entry, span = target.language, target.entry, target.span
    lexicon, own_lstm = language.lexicon, lstm[0]
    own_zipf = lexicon.zipf(target.word)
    shared = {
        "pos": POS_CODES.index(target.pos),
        "own_zipf": own_zipf,
        "own_level": target.level,
        "own_words": len(target.word.split()),
        "lstm_own": own_lstm,
        "own_lstm_lift": own_lstm - math.log(10) * own_zipf,
    }
    if target.pos == "v" and span.start:
        before = span.doc[span.start - 1].lower_
        shared["follows_reflexive"] = before in language.hard_word_facts.reflexive_pronouns
    if entry is not None:
        shared |= {"kind": entry.kind, "senses": len(entry.senses), "listed": len(entry.words)}
    phrases = [lemma.split() for lemma in (target.lemma, *(c.lemma for c in group))]
    own, *heads = (phrase[language.inflection.head(phrase, target.pos)] for phrase in phrases)
    counted = collocation.features(language, span, own, heads)
    rows: dict[Candidate, Row] = {}
    for candidate, counts, fit in zip(group, counted, lstm[1:], strict=True):
        zipf, level = lexicon.zipf(candidate.form), lexicon.level(candidate.lemma)
        rows[candidate] = {
            **shared,
            **counts,
            **_source_features(target, candidate),
            "zipf": zipf,
            "zipf_gain": zipf - own_zipf,
            "level": level,
            "level_gain": target.level - level,
            "letters": len(candidate.form),
            "words": len(candidate.form.split()),
            "lstm": fit,
            "lstm_gain": fit - own_lstm,
            "lstm_lift": fit - math.log(10) * zipf,
        }
    return rows


def _source_features(target: Target, candidate: Candidate) -> dict[str, float]:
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
    if (other := target.language.thesaurus.get(candidate.lemma, target.pos)) is not None:
        features["shared_listing"] = len({target.lemma, *listed}.intersection(other.words))
    return features
