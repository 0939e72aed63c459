"""What the trees know of a substitute: from tables and the BiLSTM, then from the masked model."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from wordfit.analyzers import collocation
from wordfit.analyzers.hard_words.candidates import Candidate
from wordfit.analyzers.hard_words.target import Target
from wordfit.analyzers.sentence import tag_together
from wordfit.models.grammar.edits import Edit, apply_edits, shift_at
from wordfit.models.language import Language
from wordfit.models.scorers.masked import Fit
from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.substitution import GAP, PEOPLE
from wordfit.models.scorers.tagger import TaggedSentence
from wordfit.models.tables import Floats

POS_CODES = "vnarp"
_MOST_AGREEMENTS = 2
_FIT = ("", "_gain", "_own", "_lift")

CHECK_FEATURES = collocation.FEATURES | {
    *("pos", "own_zipf", "own_level", "own_words", "follows_reflexive", "kind", "senses", "listed"),
    *("zipf", "zipf_gain", "level", "level_gain", "letters", "words", "edits"),
    *("tokens", "own_tokens", "embedding_cosine", "tagger_odds", "tagger_keeps"),
    *(f"{model}{name}" for model in ("tagger", GAP, PEOPLE) for name in _FIT),
    *("relation", "similarity", "wordnet_sense", "wordnet_other_sense", "shared_listing"),
    *("listed_place", "listed_sense", "listed_place_in_sense"),
    # Only training sets it, on rows from another language.
    "is_borrowed",
}
"""From the tables, and the tagger's one pass over the sentence."""
ALL_FEATURES = CHECK_FEATURES | {
    *(f"{model}{name}" for model in ("plain", "hinted") for name in (*_FIT, "_behind_best")),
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


def describe(found: Mapping[Target, Sequence[Candidate]]) -> list[Options]:
    """With the features of a check."""
    tagged = tag_together(target.phrase.sentence for target in found)
    tabled = (Options(target, _table_rows(target, group)) for target, group in found.items())
    return [
        _extended(each, _tagger_rows(each, tagged[each.target.phrase.sentence])) for each in tabled
    ]


def read_fits(
    language: Language, found: Mapping[Target, Sequence[Candidate]], *, hinted: bool = False
) -> list[Fits]:
    """The bare slot says what fits the sentence; with the word beside it, what means the same."""
    groups = [_slots(target, group, hinted) for target, group in found.items()]
    slots = [slot for group in groups for slot in group.values()]
    fits = iter(language.masked_model.read(slots, hinted=hinted))
    return [{agreement: next(fits) for agreement in group} for group in groups]


def with_masked(options: Options, bare: Fits, hinted: Fits) -> Options:
    """The consensus is how near each is to the others that fit well."""
    options = _extended(options, _masked_rows(options, "plain", bare))
    options = _extended(options, _masked_rows(options, "hinted", hinted))
    vectors = _vectors(options)[1:]
    plain, hint = np.array([(row["plain"], row["hinted"]) for row in options.rows.values()]).T
    weights = np.exp((plain + hint - (plain + hint).max()) / 3)
    columns = {
        f"{name}_behind_leader": scores - scores.max()
        for name, scores in (("plain", plain), ("hinted", hint), ("both", plain + hint))
    }
    columns["consensus"] = vectors @ vectors.T @ weights / weights.sum()
    columns["hint_effect"] = hint - plain
    rows = [{name: float(c[i]) for name, c in columns.items()} for i in range(len(plain))]
    return _extended(options, rows)


def _extended(options: Options, more: Sequence[Row]) -> Options:
    pairs = zip(options.rows.items(), more, strict=True)
    return options._replace(rows={candidate: {**row, **new} for (candidate, row), new in pairs})


def _vectors(options: Options) -> Floats:
    words = [options.target.word, *(candidate.form for candidate in options.rows)]
    return options.target.language.subwords.word_vectors(words)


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


def _fit(name: str, value: float, own: float, row: Row) -> dict[str, float]:
    values = value, value - own, own, value - math.log(10) * row["zipf"]
    return {name + kind: each for kind, each in zip(_FIT, values, strict=True)}


def _masked_rows(options: Options, name: str, fits: Fits) -> list[dict[str, float]]:
    target, bare = options.target, fits[()]
    is_whole = target.language.masked_model.count_pieces(target.phrase.slot(), target.word) == 1
    own = bare.estimate(target.word) if is_whole else math.nan
    return [
        _fit(name, value, own, row) | {f"{name}_behind_best": value - bare.best}
        for candidate, row in options.rows.items()
        for value in [fits.get(candidate.agreement, bare).estimate(candidate.form)]
    ]


def _tagger_rows(options: Options, tagged: TaggedSentence) -> list[dict[str, float]]:
    target, vectors = options.target, _vectors(options)
    slot = target.phrase.slot([target.word, *(candidate.form for candidate in options.rows)])
    heads = target.language.substitution_heads.score(tagged, slot)
    scores = {name: each.tolist() for name, each in heads.items()}
    scores["tagger"], keeps = tagged.fit(slot).tolist(), float(tagged.state(slot)[-1])
    tokens = [len(target.language.subwords.word_tokens(f" {word}")) for word in slot.words]
    cosines, rows = (vectors @ vectors[0]).tolist(), []
    for index, row in enumerate(options.rows.values(), 1):
        new = {"tokens": tokens[index], "own_tokens": tokens[0], "embedding_cosine": cosines[index]}
        for name, values in scores.items():
            new |= _fit(name, values[index], values[0], row)
        rows.append(new | {"tagger_keeps": keeps, "tagger_odds": new["tagger_gain"] - keeps})
    return rows


def _table_rows(target: Target, group: Sequence[Candidate]) -> dict[Candidate, Row]:
    language, entry, span = target.language, target.entry, target.span
    lexicon = language.lexicon
    own_zipf = lexicon.zipf(target.word)
    shared = {
        "pos": POS_CODES.index(target.pos),
        "own_zipf": own_zipf,
        "own_level": target.level,
        "own_words": len(target.word.split()),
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
    for candidate, counts in zip(group, counted, strict=True):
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
            "edits": len(candidate.agreement),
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
