"""The wrong words that the text around a sentence excuses."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import cache, partial

from wordfit.analyzers.filters import is_technical, ordinary_words, plain_facts
from wordfit.analyzers.rule import AnalyzedDocument, AnalyzedParagraph, PlacedFlag
from wordfit.prose import Kind

# An error may be quoted as an example. The models cannot see what a placeholder stands for.
_EXCUSES = Kind.MENTION | Kind.TITLE | Kind.CODE | Kind.MATHS | Kind.OBJECT | Kind.ADDRESS


def used_words(analyzed: AnalyzedDocument, rule: str) -> Iterator[PlacedFlag]:
    needed = cache(partial(_lead_needed, analyzed))
    for placed in analyzed.gather(_unexcused, rule, is_technical(analyzed.document)):
        lead = placed.flag.lead
        if lead is None or lead >= needed(placed.sentence.language):
            yield placed


def _unexcused(paragraph: AnalyzedParagraph, rule: str, technical: bool) -> Iterator[PlacedFlag]:
    flags = ordinary_words(paragraph, rule, technical)
    return (placed for placed in flags if not placed.kinds & _EXCUSES)


def _lead_needed(analyzed: AnalyzedDocument, code: str) -> float:
    """The thresholds suit learners. Where errors are rarer, the odds of each fall in proportion."""
    facts = plain_facts(code, "wrong_words", "learners")
    rate, assumed = facts["errors_a_word"], facts["words_assumed"]
    # A flag is no evidence for itself.
    errors = rate * assumed - 1 + sum(analyzed.gather(_errors, code))
    words = assumed + sum(analyzed.gather(_words, code))
    return min(math.log(rate * words / errors), facts["most_lead"])


def _words(paragraph: AnalyzedParagraph, code: str) -> Iterator[int]:
    yield sum(each.text.count(" ") + 1 for each in paragraph.analyses if each.language == code)


def _errors(paragraph: AnalyzedParagraph, code: str) -> Iterator[int]:
    analyses = (each for sentence, each in paragraph.analyses.items() if sentence.language == code)
    yield sum(flag.lead is not None for each in analyses for flag in each.flags)
