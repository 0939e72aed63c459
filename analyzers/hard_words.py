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
_LEAST_LEVEL_GAIN = 0.6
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
        return bool(kind >= SIMPLER and level > self._limits["hard"] and zipf < self._limits["zipf"])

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
        """The words that are hard for the reader, whether or not they can be replaced."""
        language = self._language
        slots = [slot for sentence in sentences for slot in self._slots(sentence)]
        parse(language, (slot.sentence for slot in slots))
        targets = [Target(language, slot) for slot in slots if len(slot.span.text) == len(slot.text)]
        targets = [target for target in targets if self._is_hard_here(target)]
        chances = complexity(language, [target.slot for target in targets])
        return [
            target
            for target, chance in zip(targets, chances, strict=True)
            if chance >= 0.5 or (target.entry is not None and target.entry.kind >= FORMAL)
        ]

    def _is_hard_here(self, target: Target) -> bool:
        if target.entry is None and (" " in target.word or not target.links):
            return False
        kind = -1 if target.entry is None else target.entry.kind
        return self._is_hard(target.level, kind, self._language.lexicon.zipf(target.lemma))

    def offers(self, target: Target) -> list[Candidate]:
        """Of a ranked target's candidates, those that are simpler and likely to keep the meaning."""
        lexicon = self._language.lexicon
        is_shorter = " " in target.word

        def is_simpler(candidate: Candidate) -> bool:
            level = lexicon.level(candidate.lemma)
            is_easier = is_shorter or level <= target.level - _LEAST_LEVEL_GAIN
            return is_easier and level <= max(self._reader + 0.5, target.level - 1.5)

        offers = [
            candidate
            for candidate in target.candidates
            if candidate.keeps_meaning >= self._thresholds["offer"] and is_simpler(candidate)
        ]
        # Those within the reader's level come first, other things being nearly equal.
        offers.sort(
            key=lambda c: 0.1 * max(0, lexicon.level(c.lemma) - self._reader - 0.5) - c.keeps_meaning
        )
        return offers[:MOST_SUGGESTIONS]

    def flags(self, targets: Sequence[Target]) -> dict[Slot, Flag]:
        """Where a word and a phrase overlap, the surer comes first."""
        substitutes.rank(self._language, targets)
        offered = [(target, offers) for target in targets if (offers := self.offers(target))]
        offered.sort(key=lambda pair: -pair[1][0].keeps_meaning)
        return {
            target.slot: self.flag(target, offers)
            for target, offers in offered
            if offers[0].keeps_meaning >= self._thresholds[RULE]
        }

    def flag(self, target: Target, offers: Sequence[Candidate]) -> Flag:
        slot, language = target.slot, self._language
        fixes = tuple(
            (Edit(slot.start, slot.end, match_case(offer.form, slot.text)), *offer.agreement)
            for offer in offers
        )
        best = fixes[0][0].text if offers else ""
        message = language.facts["messages"][RULE].format(word=slot.text, fix=best)
        is_stand_in = target.entry is not None and target.entry.kind >= FORMAL
        zipf = None if is_stand_in else language.lexicon.value(target.word, "family_zipf", 0)
        fix_lemma = offers[0].lemma if offers else ""
        return Flag(RULE, slot.start, slot.end, target.lemma, fixes, fix_lemma, message, zipf)
