"""Gaps to fill, each with one right answer among its choices."""

from __future__ import annotations

import hashlib
import math
from collections.abc import Iterable, Sequence
from itertools import islice

from wordfit.lessons.choosing import Candidate
from wordfit.lessons.clarification import NO_CONTEXT, frequency
from wordfit.lessons.results import Gap
from wordfit.lessons.terms import Term
from wordfit.models.catalogue.sets import SUREST_GRADE
from wordfit.models.facts import Leads
from wordfit.models.grammar.edits import match_case
from wordfit.models.language import Language
from wordfit.models.lexical.thesaurus import FORMAL

SENTENCES_FOR_EACH_SHOWN = 3
"""A lesson with an exercise searches for more, since many fit another word too."""
_MOST_WRONG_CHOICES = 3


def find_gaps(
    language: Language, term: Term, terms: Sequence[Term], ranked: Sequence[Candidate], count: int
) -> dict[Candidate, Gap]:
    """Up to `count` whose answer is `term`. Its best sentences are left to be the examples."""
    spare = [
        ranked[rank]
        for rank in range(math.ceil(count / 2), len(ranked))
        # Its twin would give the answer away.
        if not any(map(ranked[rank].is_twin, ranked[:rank]))
    ]
    # A sentence that was written for another word may hold a hard one.
    spare.sort(key=lambda each: (each.tier, each in ranked[:count], -_rarest(language, each, term)))
    offered = [other for other in terms if not _are_synonyms(language, term, other)]
    gaps = ((each, _gap(language, each, term, offered)) for each in spare)
    return dict(islice(((each, gap) for each, gap in gaps if gap), count))


def shuffled(gaps: Iterable[Gap]) -> list[Gap]:
    """In an order that gives no answer away, and is the same on every run."""
    by_text = {gap.text: gap for gap in gaps}
    return sorted(by_text.values(), key=lambda gap: hashlib.sha256(gap.text.encode()).digest())


def _rarest(language: Language, candidate: Candidate, term: Term) -> float:
    return min((frequency(language, w) for w in candidate.words - {*term.forms}), default=1)


def _are_synonyms(language: Language, one: Term, other: Term) -> bool:
    """A formal word is unlikely in a plain sentence, but it is not wrong there."""
    return language.facts.hard_words is not None and any(
        plain.lemma in entry.words
        for formal, plain in ((one, other), (other, one))
        for pos in formal.pos
        if (entry := language.thesaurus.get(formal.lemma, pos)) and entry.kind >= FORMAL
    )


def _gap(language: Language, candidate: Candidate, term: Term, terms: Sequence[Term]) -> Gap | None:
    phrase = candidate.phrase
    text, answer = phrase.sentence.text, phrase.text.lower()
    if len(term.pattern.findall(text)) > 1:
        return None
    rivals = {other: _like(language, answer, term, other) for other in terms if other != term}
    forms = list(dict.fromkeys([answer, *(form for each in rivals.values() for form in each)]))
    here, anywhere = (
        dict(zip(forms, scores[0] - scores, strict=True))
        for scores in language.masked_model.score(
            [phrase.slot(forms), NO_CONTEXT._replace(words=forms)]
        )
    )
    likeliest = {other: min(own, key=here.__getitem__) for other, own in rivals.items()}
    wrong = [
        other
        for other, form in likeliest.items()
        for least in [_least_leads(language, term, other)]
        if here[form] >= least.in_all and here[form] - anywhere[form] >= least.from_sentence
    ]
    if not wrong:
        return None
    wrong.sort(key=lambda other: here[likeliest[other]])
    offered = {term: answer} | {other: likeliest[other] for other in wrong[:_MOST_WRONG_CHOICES]}
    choices = dict.fromkeys(match_case(offered[t], phrase.text) for t in terms if t in offered)
    return Gap(text, phrase.start, phrase.end, tuple(choices))


def _least_leads(language: Language, answer: Term, other: Term) -> Leads:
    facts, error = language.facts.lessons, (other.lemma, answer.lemma)
    is_sure = any(each.errors.get(error) == SUREST_GRADE for each in language.catalogue)
    # So is one form of a verb where the sentence clearly wants another: "they gone".
    own, others = (set(language.inflection.lemmas(each, "v")) for each in error)
    is_sure |= bool(own & others)
    return facts.least_leads_over_a_sure_error if is_sure else facts.least_leads


def _like(language: Language, form: str, term: Term, other: Term) -> Sequence[str]:
    """The other word's forms that match this one, so that the ending gives nothing away."""
    shared, forms = sorted(term.pos & other.pos), language.inflection.phrase_forms
    matching = [
        spelling
        for pos in shared
        for tag, spellings in forms(term.lemma, pos).items()
        if form in spellings
        for spelling in forms(other.lemma, pos).get(tag, ())[:1]
        if spelling in other.forms
    ]
    return matching or other.forms
