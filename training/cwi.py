"""The Complex Word Identification data of 2016 and 2018."""

from __future__ import annotations

import lzma
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from training.paths import Paths

GENRES = {"en": ("News", "WikiNews", "Wikipedia"), "es": ("Spanish",)}
_FOLDERS = {"en": "english", "es": "spanish"}


class Item(NamedTuple):
    sentence: str
    start: int
    end: int
    label: int
    share: float
    """Of the readers, who marked it."""
    genre: str
    passage: str

    @property
    def text(self) -> str:
        return self.sentence[self.start : self.end]

    def fold(self, folds: int) -> int:
        """A passage stays whole, as it does in the official splits."""
        return zlib.crc32(self.passage.encode()) % folds


def cwi2018(paths: Paths, language: str, splits: Sequence[str] = ("Train", "Dev")) -> list[Item]:
    items = []
    for genre in GENRES[language]:
        for split in splits:
            path = paths.open / "cwi2018" / _FOLDERS[language] / f"{genre}_{split}.tsv"
            for line in path.read_text(encoding="utf-8").strip().split("\n"):
                passage, sentence, start, end, *_, label, share = line.split("\t")
                items.append(
                    Item(sentence, int(start), int(end), int(label), float(share), genre, passage)
                )
    return items


def cwi2016(paths: Paths, *, test: bool) -> list[Item]:
    folder = paths.open / "cwi2016"
    if test:
        text = lzma.decompress((folder / "cwi_testing_annotated.txt.xz").read_bytes()).decode()
    else:
        text = (folder / "cwi_training_allannotations.txt").read_text(encoding="utf-8")
    items = []
    for line in text.strip().split("\n"):
        sentence, word, place, *marks = line.split("\t")
        start = sum(len(token) + 1 for token in sentence.split(" ")[: int(place)])
        share = sum(map(int, marks)) / len(marks)
        items.append(Item(sentence, start, start + len(word), share > 0, share, "2016", sentence))
    return items
