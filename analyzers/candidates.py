"""The first stage of substitution: words that might stand in for a target, inflected like it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from wordfit.analyzers.sentence import Slot
from wordfit.models.grammar import PHRASE, POS_LETTER, Edit
from wordfit.models.language import Language
from wordfit.models.related import Link, Relation
from wordfit.models.thesaurus import FORMAL, Entry

_NEGATIONS = ("un", "in", "im", "il", "ir", "dis", "non", "non-", "des")
_RAREST_FORM = 1.5
_MASS_NOUNS_PLURAL_GAP = 1.7
_COMMONEST_CONTENT_WORD = 6.35
_RAREST_WELL_TAGGED = 3.3


@dataclass(eq=False)
class Candidate:
    lemma: str
    form: str
    agreement: list[Edit]
    features: dict[str, float] = field(default_factory=dict)
    score: float = 0
    """Higher ranks first."""
    keeps_meaning: float = 0
    """The chance that the writer could accept it."""


class Target:
    """A parsed slot, read as a form of some dictionary word."""

    def __init__(self, language: Language, slot: Slot) -> None:
        self._language = language
        self.slot = slot
        self.span = slot.span
        self.word = slot.text.lower()
        self.lemma, self.pos = self._reading()
        self.entry: Entry | None = language.thesaurus.get(self.lemma, self.pos)
        self.links: dict[str, Link] = language.related.of(self.lemma, self.pos)
        self.tag = language.grammar.tag(self.span[0], self.lemma.split()[0], self.pos)
        self.level = language.lexicon.level(self.word)
        if self.entry is not None:
            self.level = (
                self.entry.level if " " in self.word else (self.level + self.entry.level) / 2
            )
        self.is_stand_in = self.entry is not None and self.entry.kind >= FORMAL
        self.candidates: list[Candidate] = []
        self._offered = {self.word}

    def _reading(self) -> tuple[str, str]:
        """The tagger's reading. For a rare word it often errs, so the thesaurus may overrule it."""
        language, token = self._language, self.span[0]
        if language.thesaurus.get(self.word, PHRASE):
            return self.word, PHRASE
        first, *rest = self.word.split()
        tagged = POS_LETTER.get(token.pos_, "n" if token.pos_ == "PROPN" else PHRASE)
        is_rare = language.lexicon.zipf(first) < _RAREST_WELL_TAGGED

        def readings(pos: str) -> list[tuple[str, str]]:
            lemmas = [*language.grammar.lemmas(first, pos), first]
            if pos == tagged and token.lower_ == first:
                guess = token.lemma_.lower()
                if guess in lemmas[:-1]:
                    lemmas = [guess, *lemmas] if is_rare else [guess, first][: 1 + (pos == "n")]
                else:
                    lemmas.insert(-1, guess)
            return [(" ".join([lemma, *rest]), pos) for lemma in lemmas]

        likely = readings(tagged)
        known = [reading for reading in likely if language.thesaurus.get(*reading)]
        known += [reading for reading in likely if language.related.of(*reading)]
        if is_rare or rest:
            known += [r for pos in "avnr" for r in readings(pos) if language.thesaurus.get(*r)]
        return (known or likely)[0]

    def add_listed(self) -> None:
        """From the thesaurus, or from the wordnet's synonyms if it lacks the word."""
        synonyms = (word for word, link in self.links.items() if link.relation >= Relation.SIMILAR)
        self._add(self.entry.words if self.entry else synonyms)

    def add_related(self) -> None:
        """From the wordnet and the word's vector neighbours."""
        self._add(self.links)

    def add_guessed(self, forms: Iterable[str]) -> None:
        """From the language model, which guesses forms."""
        language = self._language
        for form in map(str.lower, forms):
            is_function_word = language.lexicon.zipf(form) > _COMMONEST_CONTENT_WORD
            if (
                form in language.lexicon
                and len(form) > 1
                and (self.pos == PHRASE or not is_function_word)
            ):
                lemmas = language.grammar.lemmas(form, self.pos)
                self._add([form] if self.pos == PHRASE else lemmas[:1])

    def _add(self, lemmas: Iterable[str]) -> None:
        grammar = self._language.grammar
        for lemma in lemmas:
            form = grammar.inflect(lemma, self.pos, self.tag)
            if form is None or form in self._offered:
                continue
            self._offered.add(form)
            if self._is_barred(lemma, form):
                continue
            agreement = grammar.agree(self.span, lemma, self.pos, form)
            if agreement is not None:
                self.candidates.append(Candidate(lemma, form, agreement))

    def _is_barred(self, lemma: str, form: str) -> bool:
        language, link, words = self._language, self.links.get(lemma), form.split()
        own, zipf = self.lemma.split()[0], language.lexicon.zipf
        is_listed = self.entry is not None and lemma in self.entry.words
        if link is not None and link.relation == Relation.ANTONYM and not is_listed:
            return True
        is_same_word = lemma in (self.lemma, self.word) or (
            self.pos != PHRASE and not is_listed and _spelled_alike(lemma, own)
        )
        is_opposite = any(lemma == no + own or own == no + lemma for no in _NEGATIONS)
        # "Find out out", and "big and big".
        doc, span = self.span.doc, self.span
        neighbours = [
            token.lower_ for token in (*span.root.conjuncts, *doc[span.end : span.end + 1])
        ]
        repeats = words[-1] in neighbours or (span.start and doc[span.start - 1].lower_ == words[0])
        # "Staffs" and "importancias" exist, but are hardly ever what is meant.
        is_mass = self.pos == "n" and zipf(lemma) - zipf(form) > _MASS_NOUNS_PLURAL_GAP
        is_unknown = is_mass or zipf(form) < _RAREST_FORM
        is_offensive = not language.offensive.isdisjoint([*words, lemma])
        return bool(is_same_word or is_opposite or repeats or is_unknown or is_offensive)


def _spelled_alike(first: str, second: str) -> bool:
    """Another spelling or derivative: *utilise*, *economical*."""
    shorter = min(len(first), len(second))
    stem = max(4, shorter - 2)
    return shorter >= 4 and first[:stem] == second[:stem]
