"""Words that might stand in for a target, inflected like it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordfit.analyzers.hard_words.target import Target
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import PHRASE
from wordfit.models.language import Language
from wordfit.models.lexical.related import Relation


class Candidate(NamedTuple):
    lemma: str
    form: str
    agreement: tuple[Edit, ...] = ()
    """What else must change with it."""


def listed_lemmas(target: Target) -> list[str]:
    """From the thesaurus, or from the wordnet's synonyms if it lacks the word."""
    if target.entry is not None:
        return target.entry.words
    return [word for word, link in target.links.items() if link.relation >= Relation.SIMILAR]


def guessed_lemmas(target: Target, forms: Iterable[str]) -> Iterator[str]:
    """The masked model guesses forms."""
    language = target.language
    for form in map(str.lower, forms):
        if form not in language.lexicon or len(form) < 2:
            continue
        if target.pos == PHRASE:
            yield form
        elif language.lexicon.zipf(form) <= language.hard_word_facts.zipfs.commonest_content_word:
            yield from language.inflection.lemmas(form, target.pos)[:1]


def candidates(target: Target, lemmas: Iterable[str]) -> list[Candidate]:
    inflection, found, seen = target.language.inflection, [], {target.word}
    for lemma in lemmas:
        form = inflection.inflect(lemma, target.pos, target.tag)
        if form is None or form in seen:
            continue
        seen.add(form)
        if not _is_barred(target, lemma, form):
            agreement = inflection.agree(target.span, lemma, target.pos, form)
            if agreement is not None:
                found.append(Candidate(lemma, form, tuple(agreement)))
    return found


def edits_for(target: Target, candidate: Candidate) -> tuple[Edit, ...]:
    """All that puts it in the target's place. The first edit is of the target itself."""
    phrase, inflection = target.phrase, target.language.inflection
    edit = Edit(phrase.start, phrase.end, match_case(candidate.form, phrase.text))
    edits = inflection.reword(target.span, edit, candidate.lemma, target.pos)
    return tuple(edits or (edit, *candidate.agreement))


def is_mass_plural(language: Language, noun: str, form: str) -> bool:
    """*Staffs* and *importancias* exist, but are hardly ever what is meant.

    *Profesoras* is no form of *profesor* in the table: it is rarer for its gender, not its number.
    """
    zipf, gap = language.lexicon.zipf, language.hard_word_facts.zipfs.mass_plural_gap
    changed = [pair for pair in zip(noun.split(), form.split(), strict=False) if pair[0] != pair[1]]
    return any(
        zipf(one) - zipf(many) > gap
        and any(many in forms for forms in language.inflection.forms(one, "n").values())
        for one, many in changed[:1]
    )


def _is_barred(target: Target, lemma: str, form: str) -> bool:
    language, link, words = target.language, target.links.get(lemma), form.split()
    own, zipf = target.lemma.split()[0], language.lexicon.zipf
    is_listed = target.entry is not None and lemma in target.entry.words
    if link is not None and link.relation == Relation.ANTONYM and not is_listed:
        return True
    is_same_word = lemma in (target.lemma, target.word) or (
        target.pos != PHRASE and not is_listed and _spelled_alike(lemma, own)
    )
    negations = language.hard_word_facts.negations
    is_opposite = any(lemma == no + own or own == no + lemma for no in negations)
    # "Find out out", and "big and big".
    doc, span = target.span.doc, target.span
    neighbours = [token.lower_ for token in (*span.root.conjuncts, *doc[span.end : span.end + 1])]
    repeats = words[-1] in neighbours or (span.start and doc[span.start - 1].lower_ == words[0])
    is_mass = target.pos == "n" and is_mass_plural(language, lemma, form)
    is_unknown = is_mass or zipf(form) < language.hard_word_facts.zipfs.rarest_form
    is_offensive = not language.offensive.isdisjoint([*words, lemma])
    return bool(is_same_word or is_opposite or repeats or is_unknown or is_offensive)


def _spelled_alike(first: str, second: str) -> bool:
    """Another spelling or derivative: *utilise*, *economical*."""
    shorter = min(len(first), len(second))
    stem = max(4, shorter - 2)
    return shorter >= 4 and first[:stem] == second[:stem]
