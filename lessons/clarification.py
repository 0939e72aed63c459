"""How well a sentence tells its word from the others (Huang, Chen and Ku, 2017)."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from wordfit.analyzers.sentence import Phrase
from wordfit.lessons.terms import Term
from wordfit.models.language import Language
from wordfit.models.scorers.scorer import Slot
from wordfit.models.tables import Floats

_NEGATIVES_PER_POSITIVE = 10
"""As in the training of the paper's one-class models."""
_REACH = 8
NO_CONTEXT = Slot("... 0 ...", 4, 5)
"""A word of many tokens is unlikely in any slot. This one shows by how much."""
_GREATEST_LOG_RATIO = 30
"""Past this a word is certain, and its ratio might overflow."""


def bilstm_knows(language: Language, terms: Sequence[Term]) -> bool:
    return all(any(form in language.bilstm.ranks for form in term.forms) for term in terms)


def frequency(language: Language, word: str) -> float:
    """A word's share of running text, by Zipf's law from its rank in the BiLSTM's vocabulary."""
    ranks = language.bilstm.ranks
    return 1 / ((ranks.get(word, 2 * len(ranks)) + 1) * math.log(len(ranks)))


def clarification(
    language: Language, phrases: Sequence[Phrase], terms: Sequence[Term], *, masked: bool = False
) -> list[float]:
    """Fitness times relative closeness, for the first term against the rest, from -1 to 1."""
    if not phrases:
        return []
    ratios = (_masked_ratios if masked else _bilstm_ratios)(language, phrases, terms)
    # By Bayes' rule, this is what a one-class classifier of each word's contexts would learn.
    fitness = ratios / (ratios + _NEGATIVES_PER_POSITIVE)
    own, others = fitness[:, 0], fitness[:, 1:]
    closeness = own - others.mean(axis=1) if others.size else own
    # A plain product would rank a poor sentence the lower, the better its own word fits.
    return [float(score) for score in np.where(closeness > 0, own * closeness, closeness)]


def _bilstm_ratios(language: Language, phrases: Sequence[Phrase], terms: Sequence[Term]) -> Floats:
    """How many times likelier each term is in each slot than anywhere, in any of its forms."""
    forms = [form for term in terms for form in term.forms]
    scores = np.array(language.bilstm.score([phrase.slot(forms) for phrase in phrases]))
    starts = np.cumsum([0, *(len(term.forms) for term in terms[:-1])])
    priors = np.add.reduceat([frequency(language, form) for form in forms], starts)
    return np.asarray(np.add.reduceat(np.nan_to_num(np.exp(scores)), starts, axis=1) / priors)


def _masked_ratios(language: Language, phrases: Sequence[Phrase], terms: Sequence[Term]) -> Floats:
    """Each option costs passes of the model, so a term offers only its form that ends alike."""
    slots = [p.slot([_ending_like(p.text.lower(), t.forms) for t in terms]) for p in phrases]
    blanks = [NO_CONTEXT._replace(words=slot.words) for slot in slots]
    scores = np.array([fit.words for fit in language.masked_model.read([*slots, *blanks], _REACH)])
    log_ratios = scores[: len(slots)] - scores[len(slots) :]
    return np.asarray(np.exp(np.minimum(log_ratios, _GREATEST_LOG_RATIO)))


def _ending_like(word: str, forms: Sequence[str]) -> str:
    if word in forms:
        return word
    return max(forms, key=lambda form: sum(word.endswith(form[i:]) for i in range(len(form))))
