"""Which words are too hard for this reader, and have a simpler word that keeps their meaning."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wordfit.analyzers import substitutes
from wordfit.analyzers.candidates import Candidate, Target
from wordfit.analyzers.complexity import complexity
from wordfit.analyzers.results import Flag
from wordfit.analyzers.sentence import Sentence, Slot, parse
from wordfit.models.grammar import Edit, match_case
from wordfit.models.language import Language
from wordfit.models.lexicon import CEFR
from wordfit.models.thesaurus import FORMAL, POMPOUS, SIMPLER

RULE = "complex-word"
MOST_SUGGESTIONS = 5
_LEAST_LEVEL_GAIN = 0.5
_LEAST_GLANCE_OF_AN_OFFER = 0.2
_RAREST_LISTED = 2.3
"""Below this Zipf frequency, a word's absence from the thesaurus says nothing."""


class HardWordAnalyzer:
    def __init__(self, language: Language, level: str) -> None:
        self._language = language
        self._reader = CEFR.index(level) + 1
        self._limits = language.facts["levels"][level]
        self._thresholds = language.facts["thresholds"]
        self._phrases: dict[str, list[list[str]]] = defaultdict(list)
        for headword, pos in language.thesaurus.heads():
            first, *rest = headword.split()
            if rest:
                for spellings in language.grammar.forms(first, pos).values():
                    for form in spellings:
                        self._phrases[form].append(rest)
        self._may_be_hard = lru_cache(maxsize=50_000)(self._screen_form)

    def _is_hard(self, level: float, kind: float, zipf: float) -> bool:
        if not kind >= 0:
            return zipf < _RAREST_LISTED
        if kind == POMPOUS:
            return True
        if kind == FORMAL and level > self._limits["formal"]:
            return True
        return bool(
            kind >= SIMPLER and level > self._limits["hard"] and zipf < self._limits["zipf"]
        )

    def _screen_form(self, form: str) -> bool:
        lexicon = self._language.lexicon
        kind = lexicon.value(form, "kind")
        if not (kind >= 0 or lexicon.value(form, "synsets") > 0):
            return False
        # The word's part of speech is not known yet, and may be its harder one.
        return self._is_hard(lexicon.level(form) + 0.5, kind, lexicon.value(form, "family_zipf"))

    def _slots(self, sentence: Sentence) -> Iterator[Slot]:
        words = [token.lower() for token in sentence.tokens]
        for index, word in enumerate(words):
            lengths = {
                len(rest)
                for rest in self._phrases.get(word, ())
                if words[index + 1 : index + 1 + len(rest)] == rest
            }
            if self._may_be_hard(word):
                lengths.add(0)
            for length in sorted(lengths):
                start, end = sentence.starts[index], sentence.bounds(index + length)[1]
                if sentence.is_free_word(start, end):
                    yield Slot(sentence, start, end)

    def targets(self, sentences: Sequence[Sentence]) -> list[Target]:
        """The words that are above the reader's level, whether or not they can be replaced."""
        language = self._language
        slots = [slot for sentence in sentences for slot in self._slots(sentence)]
        parse(language, (slot.sentence for slot in slots))
        targets = (
            Target(language, slot) for slot in slots if len(slot.span.text) == len(slot.text)
        )
        return [target for target in targets if self._is_hard_here(target)]

    def _is_hard_here(self, target: Target) -> bool:
        if target.entry is None and (" " in target.word or not target.links):
            return False
        kind = -1 if target.entry is None else target.entry.kind
        return self._is_hard(target.level, kind, self._language.lexicon.zipf(target.lemma))

    def _is_simpler(self, target: Target, candidate: Candidate) -> bool:
        level = self._language.lexicon.level(candidate.lemma)
        is_easier = " " in target.word or level <= target.level - _LEAST_LEVEL_GAIN
        return is_easier and level <= max(self._reader + 0.7, target.level - 1)

    def offers(self, target: Target) -> list[Candidate]:
        """The judged candidates that are simpler and likely to keep the meaning, best first."""
        lexicon = self._language.lexicon
        offers = [
            candidate
            for candidate in target.candidates
            if candidate.keeps_meaning >= self._thresholds["offer"]
            and self._is_simpler(target, candidate)
        ]
        # Those within the reader's level come first, other things being nearly equal.
        offers.sort(
            key=lambda c: (
                0.1 * max(0, lexicon.level(c.lemma) - self._reader - 0.5) - c.keeps_meaning
            )
        )
        return offers[:MOST_SUGGESTIONS]

    def flags(self, targets: Sequence[Target]) -> dict[Slot, Flag]:
        """Each step is dearer than the last, and sees fewer words. The surest flag comes first."""
        language, thresholds = self._language, self._thresholds
        for target in targets:
            target.add_listed()
            target.candidates = [c for c in target.candidates if self._is_simpler(target, c)]
        targets = [target for target in targets if target.candidates]
        substitutes.glance(language, targets)
        targets = [t for t in targets if _surest(t.candidates) >= thresholds["glance"]]
        chances = complexity(language, [target.slot for target in targets])
        targets = [t for t, p in zip(targets, chances, strict=True) if p >= 0.5 or t.is_stand_in]
        for target in targets:
            likely = (c for c in target.candidates if c.keeps_meaning >= _LEAST_GLANCE_OF_AN_OFFER)
            target.candidates = list(likely)
        substitutes.select(language, targets)
        offered = [(target, self.offers(target)) for target in targets]
        offered.sort(key=lambda pair: -_surest(pair[1][:1]))
        return {
            target.slot: self.flag(target, offers)
            for target, offers in offered
            if _surest(offers[:1]) >= self._least_chance(target)
        }

    def _least_chance(self, target: Target) -> float:
        """A word that is barely too hard is worth changing only if the fix is all but sure."""
        limits = self._thresholds
        if target.is_stand_in:
            return float(limits["stand_in"])
        levels_above = min(1, max(0, target.level - self._reader - 1))
        return float(
            limits["barely_hard"] + levels_above * (limits["hard"] - limits["barely_hard"])
        )

    def flag(self, target: Target, offers: Sequence[Candidate]) -> Flag:
        slot, language = target.slot, self._language
        fixes = tuple(
            (Edit(slot.start, slot.end, match_case(offer.form, slot.text)), *offer.agreement)
            for offer in offers
        )
        best = fixes[0][0].text if offers else ""
        message = language.facts["messages"][RULE].format(word=slot.text, fix=best)
        return Flag(
            RULE,
            slot.start,
            slot.end,
            target.lemma,
            fixes,
            offers[0].lemma if offers else "",
            message,
            None if target.is_stand_in else language.lexicon.value(target.word, "family_zipf", 0),
            target.lemma in language.computing_terms,
        )


def _surest(candidates: Sequence[Candidate]) -> float:
    return max((candidate.keeps_meaning for candidate in candidates), default=0)
