"""Findings drawn at random from text that nothing was fitted to, for a labeller to judge."""

from __future__ import annotations

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from benchmarks.edited import only
from benchmarks.report import table
from training.labelled_sentences import letters_key
from training.labelled_uses import text_key
from training.paths import LABELS, Paths, command_line, paths_from
from training.pools import is_held_out, read_sentences
from wordfit.checker import Checker
from wordfit.findings import Finding
from wordfit.models.lexical.headwords import written_lines

_LAW = re.compile(
    r"\b(laws?|legisla\w+|regulat\w+|[Dd]irectives?|[Tt]reat(y|ies)|judges?|judicial|lawyers?|"
    r"prosecut\w+|amendments?|Act|Courts?|compliance|jurisdictions?|enforce\w*)\b"
)
# The few sentences with these words were all read while the thesaurus was mended.
_LAW_ALREADY_READ = re.compile(
    r"\b(courts?|statut\w+|plaintiffs?|defendants?|contracts?|liab\w+|pursuant|U\.S\.C|CFR|"
    r"Article \d+|[Ss]ection \d+|provisions?|legal|attorneys?|lawsuits?)\b"
)
FIELDS = {
    "Health": ("pool-nih-health",),
    "Law": ("pool-oanc", "pool-europarl"),
    "Government": ("pool-usgov-blogs",),
    "Academic": ("edited-openstax-sociology",),
}
_BATCH = 25


class Judged(NamedTuple):
    """What is shown to the labeller."""

    finding: Finding
    answer: str
    """The fix or the definition."""

    @property
    def key(self) -> str:
        """A changed answer needs a new verdict."""
        found = self.finding
        return text_key(f"{found.sentence}\t{found.sentence_offset}\t{self.answer}")


def unseen_sentences(paths: Paths, field: str) -> list[str]:
    """In a random order. The trees learned from some of those that the counts left out."""
    labelled = (LABELS / "en" / "substitutes.tsv", LABELS / "en" / "senses.tsv")
    fitted = {
        cell for file in labelled for line in written_lines(file) for cell in line.split("\t")[:2]
    }
    sentences = [
        text
        for source in FIELDS[field]
        for text in read_sentences(paths.open / source, "en")
        if source.startswith("edited") or is_held_out(text)
        if fitted.isdisjoint([letters_key(text), text_key(text)])
        if field != "Law" or (_LAW.search(text) and not _LAW_ALREADY_READ.search(text))
    ]
    shuffled = random.Random(0).sample(sentences, len(sentences))
    # Both ends of the other fields were read while the thesaurus and the definitions were mended.
    return shuffled if field == "Law" else shuffled[len(shuffled) // 2 :]


def findings(checker: Checker, sentences: Sequence[str], rule: str) -> Iterator[Finding]:
    """Each sentence is a document of its own, so no other excuses a term."""
    settings = only(["complex-word", "unfamiliar-word"], "en")
    for first in range(0, len(sentences), _BATCH):
        batch = sentences[first : first + _BATCH]
        for _ in checker.prepare((text, "text", settings, None) for text in batch):
            pass
        found = (each for text in batch for each in checker.check(text, "text", settings))
        yield from (each for each in found if each.rule == rule)


def count_verdicts(
    description: str | None,
    rule: str,
    answer: Callable[[Finding], str],
    each_field: int,
    labels: Path,
    names: Mapping[str, str],
    sentences: Callable[[Paths, str], list[str]] = unseen_sentences,
) -> None:
    """`labels` has a key, a verdict and the word on each line. `names` has the verdicts."""
    parser = command_line(description)
    parser.add_argument("--unlabelled", action="store_true", help="list those with no verdict")
    options = parser.parse_args()
    paths, checker = paths_from(options), Checker()
    verdicts = dict(line.split("\t")[:2] for line in written_lines(labels))
    counts: dict[str, Counter[str]] = {field: Counter() for field in FIELDS}
    for field, own in counts.items():
        for found in islice(findings(checker, sentences(paths, field), rule), each_field):
            judged = Judged(found, answer(found))
            own[verdicts.get(judged.key, "")] += 1
            if options.unlabelled and judged.key not in verdicts:
                text, place = found.sentence, found.sentence_offset
                print(
                    judged.key,
                    found.words,
                    judged.answer,
                    f"{text[:place]}»{text[place:]}",
                    sep="\t",
                )
    counts["All"] = sum(counts.values(), Counter())
    rows = ([field, *(own[each] for each in [*names, ""])] for field, own in counts.items())
    table(f"Findings of {rule} at b1", ["", *names.values(), "Not labelled"], rows)
