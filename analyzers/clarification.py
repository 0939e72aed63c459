"""How well a sentence tells its word from the others (Huang, Chen and Ku, 2017)."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from wordfit.analyzers.example_terms import Term
from wordfit.analyzers.sentence import Slot, as_prompted, read_contexts
from wordfit.models.encoder import Gap
from wordfit.models.graph import Floats
from wordfit.models.language import Language

_NEGATIVES_PER_POSITIVE = 10
"""As in the training of the paper's one-class models."""
_REACH = 8
_NO_CONTEXT = Gap("... ", " ...")
"""A word of many tokens is unlikely in any gap. This one shows by how much."""
_SURE = 30


def bilstm_knows(language: Language, terms: Sequence[Term]) -> bool:
    return all(any(form in language.slots.ids for form in term.forms) for term in terms)


def frequency(language: Language, word: str) -> float:
    """A word's share of running text, by Zipf's law from its rank in the BiLSTM's vocabulary."""
    ranks = language.slots.ids
    return 1 / ((ranks.get(word, 2 * len(ranks)) + 1) * math.log(len(ranks)))


def clarification(
    language: Language, slots: Sequence[Slot], terms: Sequence[Term], *, masked: bool = False
) -> list[float]:
    """Fitness times relative closeness, for the first term against the rest, from -1 to 1."""
    if not slots:
        return []
    ratios = (_masked_ratios if masked else _bilstm_ratios)(language, slots, terms)
    # By Bayes' rule, this is what a one-class classifier of each word's contexts would learn.
    fitness = ratios / (ratios + _NEGATIVES_PER_POSITIVE)
    own, others = fitness[:, 0], fitness[:, 1:]
    closeness = own - others.mean(axis=1) if others.size else own
    # A plain product would rank a poor sentence the lower, the better its own word fits.
    return [float(score) for score in np.where(closeness > 0, own * closeness, closeness)]


def _bilstm_ratios(language: Language, slots: Sequence[Slot], terms: Sequence[Term]) -> Floats:
    """How many times likelier each term is in each slot than anywhere, in any of its forms."""
    read_contexts(language, slots)
    ratios = np.zeros((len(slots), len(terms)), np.float32)
    for column, term in enumerate(terms):
        prior = sum(frequency(language, form) for form in term.forms)
        for row, slot in enumerate(slots):
            assert slot.context is not None
            chances = np.exp(language.slots.scores(slot.context, term.forms))
            ratios[row, column] = np.nansum(chances) / prior
    return ratios


def _masked_ratios(language: Language, slots: Sequence[Slot], terms: Sequence[Term]) -> Floats:
    """Each option costs passes of the model, so a term offers only its form that ends alike."""
    gaps, blanks = [], []
    for slot in slots:
        forms = [_ending_like(slot.text.lower(), term.forms) for term in terms]
        gap = slot.sentence.gap(slot.start, slot.end, _REACH)
        gaps.append(gap.offering([as_prompted(form, slot.text, gap) for form in forms]))
        blanks.append(_NO_CONTEXT.offering(forms))
    scores = np.array([fit.options for fit in language.encoder.fit([*gaps, *blanks])])
    return np.asarray(np.exp(np.minimum(scores[: len(gaps)] - scores[len(gaps) :], _SURE)))


def _ending_like(word: str, forms: Sequence[str]) -> str:
    if word in forms:
        return word
    return max(forms, key=lambda form: sum(word.endswith(form[i:]) for i in range(len(form))))
