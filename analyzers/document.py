"""Each rule's filter over the whole document, and one flag for each word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

from wordfit import prose
from wordfit.analyzers.registry import RULES
from wordfit.analyzers.rule import AnalyzedDocument, PlacedFlag


def filtered_flags(analyzed: AnalyzedDocument) -> dict[prose.Paragraph, list[PlacedFlag]]:
    """A wrong word matters more than a hard one, and comes first. Otherwise the earlier rule."""
    kept = defaultdict(list)
    for rule in sorted(RULES.values(), key=lambda rule: not rule.finds_errors):
        for placed in rule.filter(analyzed, rule.name):
            kept[placed.sentence.paragraph].append(placed)
    return kept


def without_overlaps(flags: Iterable[PlacedFlag]) -> Iterator[PlacedFlag]:
    """The first on a word wins."""
    taken: dict[prose.Sentence, list[tuple[int, int]]] = defaultdict(list)
    for placed in flags:
        start, end = placed.flag.reach
        if not any(start < b and a < end for a, b in taken[placed.sentence]):
            taken[placed.sentence].append((start, end))
            yield placed
