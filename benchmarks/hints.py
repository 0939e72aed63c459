"""How many hints have a definition, and for the right sense, by model-labelled verdicts."""

from __future__ import annotations

from benchmarks.samples import count_verdicts, unseen_sentences
from training.paths import LABELS, Paths
from wordfit.findings import Finding

_VERDICTS = {"right": "Right", "wrong": "Wrong sense", "none": "No definition"}


def definition(hint: Finding) -> str:
    return hint.message.partition(": ")[2].removesuffix(".")


def unread_sentences(paths: Paths, field: str) -> list[str]:
    """The first half holds the sample of first fixes, and hints that were read to mend senses."""
    sentences = unseen_sentences(paths, field)
    return sentences[len(sentences) // 2 :]


if __name__ == "__main__":
    labels = LABELS / "en" / "hints.tsv"
    count_verdicts(__doc__, "unfamiliar-word", definition, 50, labels, _VERDICTS, unread_sentences)
