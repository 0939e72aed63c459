"""Flags hard words: with a simpler word where one keeps the meaning, and else with a hint."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from wordfit.analyzers.hard_words import COMPLEX_WORD, UNFAMILIAR_WORD, features, selection
from wordfit.analyzers.hard_words.candidates import Candidate, candidates, edits_for, listed_lemmas
from wordfit.analyzers.hard_words.difficulty import HardWordFinder
from wordfit.analyzers.hard_words.explanations import is_mentioned
from wordfit.analyzers.hard_words.hints import bare_hint, hints
from wordfit.analyzers.hard_words.places import frames_at
from wordfit.analyzers.hard_words.replacements import ReplacementFinder
from wordfit.analyzers.hard_words.selection import Judged
from wordfit.analyzers.hard_words.substitutes import substitutes
from wordfit.analyzers.hard_words.target import Target, read_target
from wordfit.analyzers.hard_words.terms import is_in_fixed_pair, terms_at
from wordfit.analyzers.hard_words.vocabulary import Word, vocabulary_of
from wordfit.analyzers.results import Analysis, Fix, Flag
from wordfit.analyzers.rule import Profile
from wordfit.analyzers.sentence import Phrase, Sentence, tag_together
from wordfit.models.grammar.edits import match_case
from wordfit.models.language import Language
from wordfit.models.languages import CEFR
from wordfit.models.lexical.spellings import spellings_of

MOST_SUGGESTIONS = 5


class HardWordAnalyzer:
    def __init__(self, language: Language, profile: Profile) -> None:
        self._language = language
        self._profile = profile
        self._reader = CEFR.index(profile.level) + 1
        self._facts = language.hard_word_facts
        self._vocabulary = vocabulary_of(language)
        self._finder = HardWordFinder(language, profile.level)
        self._replacements = ReplacementFinder(language, profile.replacements)

    def analyze(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        language, rules = self._language, self._profile.rules
        hard = self._vocabulary.hard_words(sentences, self._profile.level)
        words = [word for word in hard if not is_mentioned(word.phrase)]
        # The fixes and the hints would each make smaller batches.
        tag_together(word.phrase.sentence for word in words)
        flags: dict[Sentence, list[Flag]] = {sentence: [] for sentence in sentences}
        if COMPLEX_WORD.name in rules:
            for sentence, flag in self._fixes(sentences, words):
                flags[sentence].append(flag)
        marks = hints(language, words) if UNFAMILIAR_WORD.name in rules else map(bare_hint, words)
        for word, flag in zip(words, marks, strict=True):
            flags[word.phrase.sentence].append(flag)
        return [Analysis(tuple(flags[each])) for each in sentences]

    def describe(self, phrase: Phrase) -> Flag:
        """Any word's simpler words, from every source. The team's own comes first."""
        target = read_target(self._finder.around(phrase))
        (words,) = self._vocabulary.words([phrase.sentence])
        is_listed = target.entry is not None or bool(target.links)
        judged = substitutes(target) if is_listed and self._is_free(target, words) else []
        safe = self._safe(target, [each.candidate for each in judged])
        flag = self._flag(target, self._best(target, [j for j in judged if j.candidate in safe]))
        swaps = self._replacements.find(phrase.sentence)
        own = [fix for f in swaps if (f.start, f.end) == (flag.start, flag.end) for fix in f.fixes]
        ours = (fix for fix in flag.fixes if all(fix.words != each.words for each in own))
        return flag._replace(fixes=(*own, *ours), spelling_varies=flag.spelling_varies and not own)

    def _fixes(
        self, sentences: Sequence[Sentence], words: Sequence[Word]
    ) -> Iterator[tuple[Sentence, Flag]]:
        """The team's swaps, then ours, the surest first."""
        taken: dict[Sentence, list[tuple[int, int]]] = defaultdict(list)
        for sentence in sentences:
            for flag in self._replacements.find(sentence):
                taken[sentence].append((flag.start, flag.end))
                yield sentence, flag
        terms: dict[Sentence, list[Word]] = defaultdict(list)
        for word in words:
            terms[word.phrase.sentence].append(word)
        targets = [
            target
            for target in self._finder.find(sentences)
            for phrase in [target.phrase]
            if not any(phrase.start < b and a < phrase.end for a, b in taken[phrase.sentence])
            and self._is_free(target, terms[phrase.sentence])
        ]
        for target, offers in sorted(self.offers(targets).items(), key=lambda p: -p[1][0].chance):
            if offers[0].chance >= self._least_chance(target, offers[0].candidate):
                yield target.phrase.sentence, self._flag(target, offers)

    def _is_free(self, target: Target, words: Sequence[Word]) -> bool:
        """It is used, and is no part of a term or formula. `words` are those of its sentence."""
        phrase = target.phrase
        return not (terms_at(phrase, words) or is_in_fixed_pair(target) or is_mentioned(phrase))

    def offers(self, targets: Sequence[Target]) -> dict[Target, list[Judged]]:
        """For those that have any."""
        found = {
            target: simpler
            for target in targets
            if (simpler := self._safe(target, candidates(target, listed_lemmas(target))))
        }
        judged = zip(found, selection.select(self._language, features.describe(found)), strict=True)
        return {target: best for target, group in judged if (best := self._best(target, group))}

    def _safe(self, target: Target, group: Sequence[Candidate]) -> list[Candidate]:
        """Those that are simpler, and can stand in the target's place."""
        simpler = [each for each in group if self._is_simpler(target, each)]
        frames = frames_at(target) if simpler else []
        return [each for each in simpler if all(frame.admits(each.lemma) for frame in frames)]

    def _is_simpler(self, target: Target, candidate: Candidate) -> bool:
        """The reader must know it too, and it must not be known to shift the meaning."""
        lemma, level = candidate.lemma, self._language.lexicon.level(candidate.lemma)
        is_easier = " " in target.word or level <= target.level - self._facts.least_level_gain
        return (
            (is_easier or target.is_sure(lemma))
            and not target.is_loose(lemma)
            and self._finder.is_known(lemma, target.pos, candidate.form)
        )

    def _best(self, target: Target, judged: Sequence[Judged]) -> list[Judged]:
        """Those that are likely to keep the meaning, best first."""
        least = self._facts.chances
        merits = [
            # One that is too doubtful for a finding must not hide one that is not.
            ((each.chance >= needed, each.chance + least.lead_of_sure * is_sure), each)
            for each in judged
            for is_sure in [target.is_sure(each.candidate.lemma)]
            for needed in [self._least_chance(target, each.candidate)]
            if each.chance >= min(least.offer, needed)
        ]
        merits.sort(key=lambda pair: pair[0], reverse=True)
        return [each for _, each in merits[:MOST_SUGGESTIONS]]

    def _least_chance(self, target: Target, best: Candidate) -> float:
        """A word that is barely too hard is worth changing only if the fix is all but sure."""
        least = self._facts.chances
        levels_above = min(1, max(0, target.level - self._reader - 1))
        usual = least.barely_hard + levels_above * (least.hard - least.barely_hard)
        usual = least.stand_in if target.is_stand_in else usual
        if not target.is_sure(best.lemma):
            return usual
        is_underrated = target.is_stand_in or " " in best.lemma
        return min(usual, least.very_sure if is_underrated else least.sure)

    def _flag(self, target: Target, offers: Sequence[Judged]) -> Flag:
        phrase, language = target.phrase, self._language
        fixes = tuple(
            Fix(match_case(each.form, phrase.text), edits_for(target, each), each.lemma)
            for each, _, _ in offers
        )
        best = fixes[0].words if fixes else ""
        may_be_a_term = target.pos == "n" and not target.is_stand_in
        return Flag(
            COMPLEX_WORD.name,
            phrase.start,
            phrase.end,
            language.facts.messages[COMPLEX_WORD.name].format(word=phrase.label, fix=best),
            target.lemma,
            fixes,
            (target.lemma, *(each.candidate.lemma for each in offers[:1])),
            language.lexicon.value(target.word, "family_zipf", 0) if may_be_a_term else None,
            target.lemma in language.computing_terms,
            spelling_varies=any(spellings_of(language.code).vary(fix.words) for fix in fixes),
        )
