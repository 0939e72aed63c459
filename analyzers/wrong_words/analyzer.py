"""Wrong words and prepositions. Each step is dearer than the last, and sees fewer places."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordfit.analyzers.results import Analysis, Flag
from wordfit.analyzers.rule import Profile
from wordfit.analyzers.sentence import Phrase, Sentence, tag_together
from wordfit.analyzers.wrong_words.explaining import flag_of
from wordfit.analyzers.wrong_words.judge import judge, log_odds
from wordfit.analyzers.wrong_words.mending import Mended, mend
from wordfit.analyzers.wrong_words.suspects import Proposer, Suspect
from wordfit.analyzers.wrong_words.user_sets import UserSets
from wordfit.models.catalogue.confusions import PREPOSITION, Confusion
from wordfit.models.language import Language


class WrongWordAnalyzer:
    def __init__(self, language: Language, profile: Profile) -> None:
        self._language, self._profile = language, profile
        self._facts = language.wrong_word_facts
        self._proposer = Proposer(language.confusions, self._weight)
        self._user_sets = UserSets(language, profile.sets) if profile.sets else None

    def analyze(self, sentences: Sequence[Sentence]) -> list[Analysis]:
        language, least = self._language, self._facts.least_chance
        fixes = self.fixes(sentences)
        judged = sorted(zip(judge(language, fixes), fixes, strict=True), key=lambda pair: -pair[0])
        leads = {
            fix: log_odds(chance) - log_odds(least[fix.suspect.confusion.rule])
            for chance, fix in judged
        }
        sure = [fix for fix, lead in leads.items() if lead >= 0]
        if self._user_sets is not None and "near-synonym" in self._profile.rules:
            sure[:0] = mend(self._proposer, list(self._user_sets.errors(sentences)))
        flags: dict[Sentence, list[Flag]] = {sentence: [] for sentence in sentences}
        for fix in _independent(sure):
            flag = flag_of(language, fix, self._profile.first_language)
            # A writer who gives a first language is a learner, however clean the text.
            lead = None if self._profile.first_language else leads.get(fix)
            flags[fix.suspect.phrase.sentence].append(flag._replace(lead=lead))
        return [Analysis(tuple(flags[sentence])) for sentence in sentences]

    def fixes(self, sentences: Sequence[Sentence]) -> list[Mended]:
        """All that reaches the judge."""
        facts = self._facts
        sentences = [each for each in sentences if not re.match(facts.shown_error, each.text)]
        suspects = [
            suspect
            for each, tagged in tag_together(sentences, facts.least_doubt).items()
            for suspect in self._proposer.suspects(each, tagged, facts.least_suspicion)
            if suspect.confusion.rule in self._profile.rules and not _is_in_idiom(suspect.phrase)
        ]
        return [fix for fix in mend(self._proposer, suspects) if not _is_vague(fix.suspect)]

    def _weight(self, confusion: Confusion) -> float:
        """An error that the writer's first language leads to is likelier."""
        language, first, (wrong, right) = (
            self._language,
            self._profile.first_language,
            confusion[:2],
        )
        if first is None:
            return 1
        if confusion.rule == PREPOSITION:
            is_caused = bool(language.prepositions.merged_in(first, wrong, right))
        else:
            confused = language.sets_by_error.get((wrong, right))
            is_caused = confused is not None and first in confused.causes.get(wrong, {})
        return self._facts.first_language_weight if is_caused else 1


def _is_in_idiom(phrase: Phrase) -> bool:
    idioms = phrase.sentence.language.idioms.find(phrase.sentence.text)
    return any(start < phrase.end and phrase.start < end for start, end in idioms)


def _is_vague(suspect: Suspect) -> bool:
    """*Waar maken ze dat?* is right of a chair, though not of a chore."""
    language = suspect.phrase.sentence.language
    vague = language.wrong_word_facts.vague_objects.get(suspect.confusion.wrong, ())
    # The parser may give a verb two objects, such as "waar" and "dat".
    things = suspect.phrase.first_token.children
    return any(each.lower_ in vague and each.dep_ in language.syntax.objects for each in things)


def _independent(fixes: Sequence[Mended]) -> list[Mended]:
    """Two fixes side by side are two ways to mend one error, so the surer stands alone."""
    kept: list[Mended] = []
    reaches: dict[Sentence, list[tuple[int, int]]] = {}
    for fix in fixes:
        start, end = min(edit.start for edit in fix.edits), max(edit.end for edit in fix.edits)
        others = reaches.setdefault(fix.suspect.phrase.sentence, [])
        if not any(start <= b + 1 and a <= end + 1 for a, b in others):
            others.append((start, end))
            kept.append(fix)
    return kept
