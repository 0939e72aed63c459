"""What no rule flags."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from wordfit.analyzers.rule import AnalyzedParagraph, PlacedFlag
from wordfit.models.languages import language_folder, language_table
from wordfit.models.lexical.headwords import written_lines
from wordfit.models.words import WORD
from wordfit.prose import Document, Kind


@cache
def plain_facts(code: str, section: str, name: str) -> dict[str, float]:
    """From the plain table, so that a run whose results are saved loads no model."""
    return dict(language_table(code)[section][name])


def is_technical(document: Document) -> bool:
    return document.is_manual or document.is_mathematical


def ordinary_words(
    paragraph: AnalyzedParagraph, rule: str, technical: bool
) -> Iterator[PlacedFlag]:
    """A rule's flags that are no name, and in technical writing have no technical sense."""
    for placed in paragraph.flags.get(rule, ()):
        is_term = technical and (placed.flag.is_computing_term or _is_in_longer_term(placed))
        if not is_term and Kind.NAME not in placed.kinds:
            yield placed


def _is_in_longer_term(placed: PlacedFlag) -> bool:
    """An everyday word is a term only in company, as *race* is in *race condition*."""
    sentence, flag = placed
    terms = _longer_terms(sentence.language).get(sentence.text[flag.start : flag.end].lower(), ())
    text = sentence.text.lower().replace("-", " ") if terms else ""
    return any(
        text.endswith(before, 0, flag.start) and text.startswith(after, flag.end)
        for before, after in terms
    )


@cache
def _longer_terms(language: str) -> dict[str, list[tuple[str, str]]]:
    """For each word, what stands before and after it in each term."""
    lines = written_lines(language_folder(language) / "written" / "computing-terms.txt")
    found = defaultdict(list)
    for term in (each.replace("_", " ") for line in lines for each in line.split() if "_" in each):
        for word in WORD.finditer(term):
            found[word[0]].append((term[: word.start()], term[word.end() :]))
    return found
