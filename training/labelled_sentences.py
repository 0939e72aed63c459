"""Finds the sentences that a file of labels names, since the repository may not hold them."""

from __future__ import annotations

import hashlib
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from training.paths import Paths
from training.pools import is_held_out, read_sentences
from wordfit.models.lexical.headwords import written_lines

_NOT_LETTERS = re.compile(r"[\W_]+")


class Labelled(NamedTuple):
    source: str
    pool: list[str]
    """All the source's sentences."""
    place: int
    fields: list[str]
    """The rest of the line."""

    @property
    def sentence(self) -> str:
        return self.pool[self.place]


def letters(text: str) -> str:
    """With the digits. Two copies of a text agree on these, however each was tokenised."""
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFC", text))


def letters_key(sentence: str) -> str:
    return hashlib.sha256(letters(sentence).encode()).hexdigest()[:10]


def find_word(sentence: str, letters_before: int, word: str) -> tuple[str, int, int]:
    """The sentence with its accents composed, and the word's start and end in that."""
    sentence = unicodedata.normalize("NFC", sentence)
    places = [place for place, character in enumerate(sentence) if character.isalnum()]
    return sentence, places[letters_before], places[letters_before + len(letters(word)) - 1] + 1


def report_skipped(file: Path, missing: Counter[str], labels: int) -> None:
    """`missing` counts the labels that have no sentence, by where it should be."""
    if missing.total():
        counts = ", ".join(f"{count} {where}" for where, count in missing.items())
        print(
            f"{file}: skipped {missing.total()} of {labels} labels, "
            f"whose sentences were not found: {counts}",
            file=sys.stderr,
        )


def labelled_sentences(
    paths: Paths, file: Path, key_of: Callable[[str], str] = letters_key
) -> Iterator[Labelled]:
    """Each line starts with a folder of `open/` and a sentence's key. Skips what is not there."""
    rows = [line.split("\t") for line in written_lines(file)]
    wanted = {(source, key) for source, key, *_ in rows}
    pools = {
        source: read_sentences(paths.open / source, file.parent.name)
        for source in {source for source, _ in wanted}
    }
    found: dict[tuple[str, str], int] = {}
    for source, pool in pools.items():
        for place, sentence in enumerate(pool):
            if (name := (source, key_of(sentence))) not in wanted:
                continue
            # Of two that differ only in punctuation, take one that no model has been trained on.
            if is_held_out(sentence) >= is_held_out(pool[found.get(name, place)]):
                found[name] = place
    missing = Counter(f"in {source}" for source, key, *_ in rows if (source, key) not in found)
    report_skipped(file, missing, len(rows))
    for source, key, *fields in rows:
        if (source, key) in found:
            yield Labelled(source, pools[source], found[source, key], fields)
