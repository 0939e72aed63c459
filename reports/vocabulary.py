"""A text's words by band, and a glossary of the hard ones."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from wordfit.models.grammar.inflection import PHRASE, UNIVERSAL_POS
from wordfit.models.language import Language
from wordfit.models.languages import CEFR, level_name
from wordfit.reports.results import HardWord

_MOST_SUGGESTIONS = 3


class Use(NamedTuple):
    """Of a word, or of a phrase that has a definition."""

    lemma: str
    level: str
    definition: str


def band_counts(uses: Iterable[Use]) -> dict[str, int]:
    """A phrase counts once for each of its words."""
    counts = dict.fromkeys(CEFR, 0)
    for use in uses:
        counts[use.level] += len(use.lemma.split())
    return counts


def known_share(counts: Mapping[str, int], reader: str) -> float:
    total = sum(counts.values())
    return sum(n for level, n in counts.items() if level <= reader) / total if total else 1.0


def glossary(
    language: Language, uses: Iterable[Use], reader: str, replacements: Mapping[str, str]
) -> list[HardWord]:
    """Commonest first, then hardest first. A team's replacement is a word's first suggestion."""
    by_lemma = defaultdict(list)
    for use in uses:
        if use.level > reader:
            by_lemma[use.lemma].append(use)
    entries = [_entry(language, own, reader, replacements.get(w)) for w, own in by_lemma.items()]
    return sorted(entries, key=lambda each: (-each.count, -CEFR.index(each.level), each.word))


def _entry(language: Language, uses: Sequence[Use], reader: str, swap: str | None) -> HardWord:
    meanings = Counter(use.definition for use in uses if use.definition)
    meaning = max(meanings, key=meanings.__getitem__, default="")
    lemma, level, _ = next(use for use in uses if use.definition == meaning)
    # One that the reader does not know either would explain nothing.
    known = (
        word
        for word, pos in _near_words(language, lemma, meaning)
        if level_name(language.levels.of(word, pos) or len(CEFR)) <= reader
        and language.offensive.isdisjoint(word.split())
    )
    suggestions = list(dict.fromkeys(filter(None, [swap, *known])))[:_MOST_SUGGESTIONS]
    return HardWord(lemma, level, len(uses), meaning or None, suggestions)


def _near_words(language: Language, lemma: str, meaning: str) -> list[tuple[str, str]]:
    """Each with its part of speech. None where they might be for another sense."""
    parts = (*UNIVERSAL_POS, PHRASE)
    senses = [(sense, pos) for pos in parts for sense in language.definitions.senses(lemma, pos)]
    stand_ins = [
        (w, pos) for sense, pos in senses if sense.meaning == meaning for w in sense.stand_ins
    ]
    # The meaning shows which part of speech it is.
    meant = [pos for sense, pos in senses if sense.meaning == meaning] or parts
    entries = [entry for pos in meant if (entry := language.thesaurus.get(lemma, pos))]
    if len(entries) != 1:
        return stand_ins
    (entry,), own = entries, sum(pos in meant for _, pos in senses)
    # A word's one definition is of its commonest sense, which the thesaurus has first.
    is_first = own == 1 or (not own and len(entry.senses) == 1)
    near = [w for w in entry.words if w in entry.sure or (is_first and w in entry.senses[0])]
    return [*((word, entry.pos) for word in near), *stand_ins]
