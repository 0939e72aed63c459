"""The model-labelled words that look like one family, but whose meanings have parted."""

from __future__ import annotations

from training.paths import LABELS
from wordfit.models.lexical.headwords import written_lines


def parted_words() -> dict[str, str]:
    """The branch of each word that only its origin links to its family: *customary*."""
    lines = written_lines(LABELS / "en" / "parted-words.txt")
    return {word: line for line in lines for word in line.split()}
