"""From words as a writer types them to their dictionary forms, spellings and notes."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from wordfit.models.catalogue.sets import ConfusionSet
from wordfit.models.grammar.inflection import PHRASE, UNIVERSAL_POS, Inflection
from wordfit.models.language import Language

_COMMON_WORDS = 2000

_Headword = tuple[str, str]
"""A lemma and its part of speech."""


@dataclass(frozen=True)
class Term:
    lemma: str
    pos: frozenset[str]
    """The parts of speech that the writer may mean; empty if nothing is known."""
    forms: tuple[str, ...]
    note: str = ""
    is_one_form: bool = False
    """The writer compares forms of one word, such as *went* and *gone*."""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Finds a form as a word of its own: not *can* in *can't*, or *well* in *well-made*."""
        forms = "|".join(map(re.escape, sorted(self.forms, key=len, reverse=True)))
        return re.compile(rf"(?<![\w-])(?<!\w')(?:{forms})(?![\w-]|'t\b)", re.IGNORECASE)


def all_forms(inflection: Inflection, lemma: str, pos: str) -> tuple[str, ...]:
    """The lemma comes first."""
    spellings = inflection.phrase_forms(lemma, pos).values()
    return _distinct([lemma, *(form for forms in spellings for form in forms)])


def find_terms(
    language: Language, words: Sequence[str], user_sets: Sequence[ConfusionSet]
) -> list[Term]:
    """One for each lower-case word. Each word helps to say what the others mean."""
    matches = _matching_sets(language, words, user_sets)
    chosen: dict[str, list[_Headword]] = {}
    notes: dict[str, str] = {}
    for confusion, lemmas in matches:
        for word, lemma in lemmas.items():
            # With no partner in the set, "left" need not be a form of "leave", nor "went" fixed.
            if len(lemmas) > 1 or (lemma == word and confusion.pos[lemma] != PHRASE):
                chosen.setdefault(word, [(lemma, confusion.pos[lemma])])
    others = {word: _headwords(language, word) for word in words if word not in chosen}
    chosen |= {word: _likeliest(language, word, chosen | others) for word in others}
    terms = []
    for word in words:
        lemma = chosen[word][0][0] if chosen[word] else word
        for confusion, lemmas in matches:
            is_apt = len(lemmas) > 1 or not confusion.is_family
            if is_apt and lemmas.get(word) == lemma and confusion.notes.get(lemma):
                notes.setdefault(word, confusion.notes[lemma])
        if pattern := language.example_pool.pattern(lemma):
            notes.setdefault(word, pattern.note)
        forms = [form for headword in chosen[word] for form in _forms(language, *headword)]
        forms = forms or _new_word_forms(language, word)
        pos = frozenset(pos for _, pos in chosen[word])
        terms.append(Term(lemma, pos, _distinct([lemma, *forms, word]), notes.get(word, "")))
    spellings = Counter(term.lemma for term in dict(zip(words, terms, strict=True)).values())
    return [
        replace(term, forms=(word,), is_one_form=True) if spellings[term.lemma] > 1 else term
        for word, term in zip(words, terms, strict=True)
    ]


def _forms(language: Language, lemma: str, pos: str) -> tuple[str, ...]:
    return language.example_pool.forms.get((lemma, pos)) or all_forms(
        language.inflection, lemma, pos
    )


def _new_word_forms(language: Language, word: str) -> list[str]:
    """A rare word that the grammar lacks is most likely a regular noun, such as *selfies*."""
    if language.bilstm.ranks.get(word, _COMMON_WORDS) < _COMMON_WORDS or not word.isalpha():
        return []
    stems = (stem for stem in (word[:-1], word[:-2], word) if stem)
    families = (all_forms(language.inflection, stem, "n") for stem in stems)
    return list(next(forms for forms in families if word in forms))


def _matching_sets(
    language: Language, words: Sequence[str], user_sets: Sequence[ConfusionSet]
) -> list[tuple[ConfusionSet, dict[str, str]]]:
    """The sets that hold any of the words, best first, each with those words' lemmas."""
    wanted = set(words)
    matches = []
    for confusion in (*user_sets, *language.catalogue):
        lemmas = {word: word for word in wanted if word in confusion.pos}
        for lemma, pos in confusion.pos.items():
            known = language.example_pool.forms.get((lemma, pos))
            if known is None and not wanted <= lemmas.keys() and _may_inflect(language, wanted):
                known = _forms(language, lemma, pos)
            for word in wanted.intersection(known or ()):
                lemmas.setdefault(word, lemma)
        if lemmas:
            matches.append((confusion, lemmas))

    def merit(match: tuple[ConfusionSet, dict[str, str]]) -> tuple[int, int, bool, int]:
        confusion, lemmas = match
        exact = sum(word == lemma for word, lemma in lemmas.items())
        return len(set(lemmas.values())), exact, confusion in user_sets, -len(confusion.pos)

    return sorted(matches, key=merit, reverse=True)


def _may_inflect(language: Language, words: Iterable[str]) -> bool:
    """Headwords alone are not worth loading the grammar for."""
    return not all(word in language.example_pool for word in words)


def _headwords(language: Language, phrase: str) -> list[_Headword]:
    inflection, words = language.inflection, phrase.split()
    headwords = []
    for pos in UNIVERSAL_POS if len(words) == 1 else "vn":
        head = inflection.head(words, pos)
        for lemma in inflection.lemmas(words[head], pos):
            headwords.append((" ".join([*words[:head], lemma, *words[head + 1 :]]), pos))
    return headwords


def _likeliest(
    language: Language, word: str, group_of: Mapping[str, list[_Headword]]
) -> list[_Headword]:
    """Words that are compared tend to share a part of speech."""
    headwords = group_of[word]
    if word in language.example_pool:
        headwords = [headword for headword in headwords if headword[0] == word]

    def merit(headword: _Headword) -> tuple[int, bool, bool, bool]:
        lemma, pos = headword
        sharers = sum(any(other == pos for _, other in group) for group in group_of.values())
        all_as_typed = len(group_of) > 1 and all((w, pos) in group for w, group in group_of.items())
        return sharers, all_as_typed, lemma in language.example_pool, lemma == word

    best = max(headwords, key=merit, default=("", ""))
    return [r for r in headwords if r[0] == best[0] and merit(r) == merit(best)]


def _distinct(forms: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(forms))
