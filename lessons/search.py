"""Gathers a word's candidate examples, and scores them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from wordfit.analyzers.sentence import Phrase, Sentence
from wordfit.lessons.choosing import Candidate, WritersSentence, choose_varied
from wordfit.lessons.clarification import bilstm_knows, clarification
from wordfit.lessons.corpus.filter import demote_unfit
from wordfit.lessons.corpus.screen import Screen
from wordfit.lessons.corpus.store import CorpusError, corpus_files
from wordfit.lessons.terms import Term
from wordfit.models.language import Language

BUILT_IN = "Sentences written for wordfit by a language model."

_OWN, _OWN_FOR_OTHER_SET, _FOUND = range(3)

# Limits on work, which keep `wordfit examples` quick. They are the same in any language.
_READ_FOR_EACH_SHOWN, _MOST_READ = 30, 500
_BUILT_IN_FOR_EACH_SHOWN = 6
_READ_A_CLUE = 10
_CLUES = 3
_PARSED_FOR_EACH_SHOWN = 6
_MASKED_BEYOND_SHOWN = 3


class ExampleSearch:
    """For one lesson. Corpora are read only where the built-in sentences are too few."""

    def __init__(self, language: Language, terms: Sequence[Term], count: int, near: str) -> None:
        self._language = language
        self._terms = terms
        self._count = count
        self._near = WritersSentence(language, near, terms) if near.strip() else None
        self.problems: list[str] = []
        """A message for each corpus that could not be read."""

    def examples(self) -> list[list[Candidate]]:
        """For each term. Each step costs more for a sentence than the last, and sees fewer."""
        pools = {term: self._written_for(term) for term in self._terms}
        crowded: dict[Term, list[Candidate]] = {}
        for term, pool in pools.items():
            wanted = self._count - len(pool)
            found = self._from_corpora(term, pool) if wanted > 0 else []
            if wanted > 0 and not found:
                pool += islice(
                    self._from_other_words(term, pool), wanted * _BUILT_IN_FOR_EACH_SHOWN
                )
            self._score([*pool, *found], term)
            if len(found) > max(0, wanted):
                crowded[term] = choose_varied(found, wanted * _PARSED_FOR_EACH_SHOWN, self._near)
            else:
                pool += found
        if crowded:
            needs_encoder = not bilstm_knows(self._language, self._terms)
            if needs_encoder:
                self._language.load()
            demote_unfit(self._language, crowded)
            for term, found in crowded.items():
                if needs_encoder:
                    wanted = self._count - len(pools[term]) + _MASKED_BEYOND_SHOWN
                    found = choose_varied(found, wanted, self._near)
                    self._score(found, term, masked=True)
                pools[term] += found
        return [choose_varied(pools[term], self._count, self._near) for term in self._terms]

    def _written_for(self, term: Term) -> list[Candidate]:
        """A word in two files, such as a noun that is also a verb, uses its companions' file."""
        pool = self._language.example_pool
        files = {
            marked.file
            for other in self._terms
            if other.lemma != term.lemma
            for marked in pool.written_for(other.lemma)
        }
        written = {m.text: m for m in pool.written_for(term.lemma)}.values()
        files = files & {marked.file for marked in written} or {marked.file for marked in written}
        return [
            Candidate(
                Phrase(Sentence(self._language, text), start, end),
                BUILT_IN,
                _OWN if file in files else _OWN_FOR_OTHER_SET,
            )
            for text, start, end, file in written
            if not term.is_one_form or text[start:end].lower() in term.forms
        ]

    def _from_corpora(self, term: Term, written: Sequence[Candidate]) -> list[Candidate]:
        taken = {candidate.phrase.sentence.text for candidate in written}
        searches: list[tuple[list[Iterable[str]], int]]
        searches = [([term.forms], min(_MOST_READ, self._count * _READ_FOR_EACH_SHOWN))]
        if self._near:
            clues = sorted(self._near.clues, key=self._near.clues.__getitem__)[-_CLUES:]
            searches += [([term.forms, [clue]], _READ_A_CLUE) for clue in clues]
        credits: dict[str, str] = {}
        for file in corpus_files(self._language.code):
            try:
                credit = file.about().attribution
                for search in searches:
                    credits |= dict.fromkeys(file.search(*search), credit)
            except CorpusError as error:
                self.problems.append(str(error))
        return [
            Candidate(phrase, credit, _FOUND)
            for text, credit in credits.items()
            # The rules may be stricter now than when the corpus was added.
            if text not in taken
            and (phrase := self._phrase(text, term))
            and self._screen.difficulty(text) is not None
        ]

    def _from_other_words(self, term: Term, written: Sequence[Candidate]) -> Iterator[Candidate]:
        """A common word has few sentences of its own, but occurs in many."""
        taken = {candidate.phrase.sentence.text for candidate in written}
        for text in self._language.example_pool.containing(term.forms):
            if text not in taken and (phrase := self._phrase(text, term)):
                yield Candidate(phrase, BUILT_IN, _FOUND)

    def _score(self, candidates: Sequence[Candidate], term: Term, *, masked: bool = False) -> None:
        terms = [term, *(other for other in self._terms if other.forms != term.forms)]
        phrases = [candidate.phrase for candidate in candidates]
        scores = clarification(self._language, phrases, terms, masked=masked)
        for candidate, score in zip(candidates, scores, strict=True):
            candidate.score = score

    @cached_property
    def _screen(self) -> Screen:
        return Screen(self._language)

    def _phrase(self, text: str, term: Term) -> Phrase | None:
        match = term.pattern.search(text)
        return Phrase(Sentence(self._language, text), *match.span()) if match else None
