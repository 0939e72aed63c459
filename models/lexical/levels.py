"""The level at which a learner knows a dictionary word, from 1 (A1) to 6."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import fmean

from wordfit.models.grammar.inflection import PHRASE, UNIVERSAL_POS
from wordfit.models.languages import CEFR
from wordfit.models.lexical.compounds import Compounds
from wordfit.models.lexical.definitions import Definitions
from wordfit.models.lexical.families import Families
from wordfit.models.lexical.headwords import Headword, written_lines
from wordfit.models.lexical.lexicon import Lexicon
from wordfit.models.lexical.thesaurus import Thesaurus

_B1, _B2, _C1, _C2 = 3, 4, 5, len(CEFR)


@dataclass(frozen=True)
class LevelEstimate:
    harder_than_base: float
    """What a derived word or a compound adds to the level of its base."""
    another_sense_gap: float
    """A thesaurus level this far above a common word's own is for another sense."""
    rarity_weight: float
    readers_weight: float
    usual_share_of_readers: float
    commonest_misspelling: float
    """This and the rest are Zipf frequencies."""
    met_daily: float
    common: float
    rare: float


def read_labels(path: Path) -> dict[str, int]:
    """By `word`, or by `word/pos`."""
    return {
        word.replace("_", " "): CEFR.index(level) + 1
        for line in (written_lines(path) if path.exists() else ())
        for level, *words in [line.split()]
        for word in words
    }


class Levels:
    """What a writer is told. The lexicon's own level is rougher, and is what the trees learned."""

    def __init__(
        self,
        labels: Path,
        facts: LevelEstimate,
        lexicon: Lexicon,
        thesaurus: Thesaurus,
        definitions: Definitions,
        families: Families,
        compounds: Compounds,
    ) -> None:
        self._lexicon, self._thesaurus = lexicon, thesaurus
        self._definitions, self._families = definitions, families
        self._compounds, self._facts = compounds, facts
        self._labels = read_labels(labels)
        self.of = lru_cache(maxsize=50_000)(self._of)

    def labelled(self) -> Iterator[Headword]:
        """With no part of speech, where the label has none."""
        return ((word, pos or PHRASE) for word, _, pos in (k.partition("/") for k in self._labels))

    def of_form(self, form: str, lemma: str, pos: str) -> float | None:
        """Learners meet some forms as words of their own: *according*, long before *accord*."""
        listed = [self._lexicon.value(word, "cefr_level", _C2) for word in (form, lemma)]
        if form != lemma and (form in self._labels or listed[0] < listed[1] - 0.5):
            return self.of(form, pos)
        return self.of(lemma, pos) or self.of(form, pos)

    def _of(self, headword: str, pos: str) -> float | None:
        """None for what no dictionary has, such as a misspelling."""
        spellings = [headword, *self._families.other_spellings(headword)]
        for spelling in spellings:
            if label := self._labels.get(f"{spelling}/{pos}") or self._labels.get(spelling):
                return label
        if not headword.isalpha():
            return self._of_phrase(headword, pos)
        levels = [self._estimate(each, pos) for each in spellings if self._is_listed(each)]
        # "Presently" is no form of "present", and the thesaurus shows it.
        entry = self._thesaurus.get(headword, pos)
        if levels and (entry is None or entry.level < _C1):
            levels += [
                level + self._facts.harder_than_base
                for base, derivation in self._families.bases(headword, pos)
                if (level := self.of(base, derivation.base_pos))
            ]
        # A compound with no entry of its own means what its parts say.
        if entry is None and (parts := self._compounds.parts(headword)):
            levels.append(
                max(self.of(part, "n") or _C2 for part in parts) + self._facts.harder_than_base
            )
        return min(*levels, _C2) if levels else None

    def _of_phrase(self, phrase: str, pos: str) -> float:
        entry = self._thesaurus.get(phrase, pos)
        listed = entry.level if entry else _C1 if self._definitions.is_term(phrase, pos) else _B2
        words = (word for word in phrase.replace("-", " ").split() if word.isalpha())
        return max([listed, *(self.of(word, PHRASE) or _C2 for word in words)])

    def _is_listed(self, word: str) -> bool:
        """The lexicon has the commoner misspellings too."""
        value = self._lexicon.value
        return (
            value(word, "synsets") > 0
            or value(word, "readings") > 0
            or value(word, "zipf") > self._facts.commonest_misspelling
            or not math.isnan(value(word, "cefr_level"))
            or any(
                self._definitions.has(word, pos) or self._thesaurus.get(word, pos)
                for pos in (*UNIVERSAL_POS, PHRASE)
            )
        )

    def _estimate(self, word: str, pos: str) -> float:
        lexicon, facts = self._lexicon, self._facts
        listed, inferred = (lexicon.value(word, name) for name in ("cefr_level", "inferred_level"))
        zipf, entry = lexicon.value(word, "family_zipf"), self._thesaurus.get(word, pos)
        if math.isnan(inferred):
            return fmean([lexicon.level(word), entry.level]) if entry else lexicon.level(word)
        opinions = [inferred] if math.isnan(listed) else [inferred, listed]
        # The thesaurus lists a common word for its hard sense, as in "a rent in the sail".
        if entry and (
            zipf < facts.common or entry.level - fmean(opinions) < facts.another_sense_gap
        ):
            opinions.append(entry.level)
        level = fmean(opinions)
        # The regression pulls the rarest words towards the middle.
        if math.isnan(listed):
            level += (
                facts.rarity_weight * max(0, facts.rare - zipf) * min(1, max(0, level - _B2 + 1))
            )
        return self._settled(word, level, zipf) if _B1 < level < _B2 else max(1, level)

    def _settled(self, word: str, level: float, zipf: float) -> float:
        """Between B1 and B2 the lists tell little. Readers' marks and frequency tell more."""
        marked = self._lexicon.value(word, "vector_share") - self._facts.usual_share_of_readers
        level += self._facts.readers_weight * marked - max(0, zipf - self._facts.met_daily)
        return min(_B2, max(_B1, level))
