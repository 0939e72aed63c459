"""The chance that a substitute fits the sentence and keeps its meaning."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordfit.analyzers.hard_words.candidates import Candidate
from wordfit.analyzers.hard_words.features import (
    ALL_FEATURES,
    POS_CODES,
    Options,
    Row,
)
from wordfit.models.facts import MisfitFacts
from wordfit.models.language import Language


class Judged(NamedTuple):
    candidate: Candidate
    features: Row
    chance: float


def select(language: Language, found: Sequence[Options]) -> list[list[Judged]]:
    trees = language.trees("selection", ALL_FEATURES)
    facts = language.hard_word_facts.misfits
    chances = iter(trees.probabilities([r for each in found for r in each.rows.values()]).tolist())
    return [
        [
            Judged(candidate, row, next(chances) * (facts.factor if _misfits(facts, row) else 1))
            for candidate, row in options.rows.items()
        ]
        for options in found
    ]


def _misfits(facts: MisfitFacts, features: Row) -> bool:
    """Whether a well-attested word all but never takes the complement that the writer's word has.

    *Is derived from* must not become *is come from*, nor *identical to* become *the same to*.
    """
    is_verb, is_phrase = features["pos"] == POS_CODES.index("v"), features["words"] > 1
    # A phrasal verb has frames of its own, which its head's counts do not show.
    is_comparable = is_verb and (not is_phrase or features["own_words"] > 1)
    lacks_frame = (
        is_comparable
        and features["frame_gain"] < facts.frame_gain
        and features["frame_lift"] < facts.frame_lift
    )
    # "Se personaron" must not become "se acudieron".
    lacks_frame |= bool(features.get("follows_reflexive")) and features["previous_lift"] < 0
    is_selected = features.get("own_preposition_lift", 0) > facts.preposition_lift
    return lacks_frame or (is_selected and features["preposition_lift"] < -facts.preposition_lift)
