"""Where learners get a preposition wrong more often than elsewhere."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc

from wordfit.analyzers.wrong_words.patterns import link_at
from wordfit.models.catalogue.prepositions import Context
from wordfit.models.grammar.edits import Edit
from wordfit.models.language import Language

Rates = dict[Context, dict[str, float]]
"""Of each wrong preposition, in the context of the right one."""

_USES_OF_A_GUESS = 12
_RATE_OF_A_PATTERN = 0.2


class Source(NamedTuple):
    """A sentence that is right as far as is known, and the errors that its writer made in it."""

    doc: Doc
    errors: Sequence[Edit] = ()
    unclear: Sequence[tuple[int, int]] = ()


def counted_rates(language: Language, sources: Iterable[Source]) -> Rates:
    prepositions = {"", *language.prepositions.notes}
    met: Counter[Context] = Counter()
    failed: dict[Context, Counter[str]] = defaultdict(Counter)
    for doc, errors, _ in sources:
        text = doc.text
        wrongs = {(start, text[start:end].lower()): wrong.lower() for start, end, wrong in errors}
        for token in doc:
            for right in prepositions.intersection(["", token.lower_]):
                contexts = link_at(language, token, right).contexts()
                met.update(contexts)
                if (wrong := wrongs.get((token.idx, right))) in prepositions:
                    for context in contexts:
                        failed[context][wrong] += 1
    return {
        context: {wrong: n / (met[context] + _USES_OF_A_GUESS) for wrong, n in wrongs.items()}
        for context, wrongs in failed.items()
    }


def listed_rates(language: Language) -> Rates:
    rates = {}
    for context, pattern in language.prepositions:
        weights = {wrong: 1 / place for place, wrong in enumerate(pattern.wrong, 1)}
        total = sum(weights.values())
        rates[context] = {wrong: _RATE_OF_A_PATTERN * w / total for wrong, w in weights.items()}
    return rates
