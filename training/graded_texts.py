"""Texts with a CEFR level, from 1 (A1) to 6."""

from __future__ import annotations

import csv
import lzma
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from training.labelled_sentences import labelled_sentences
from training.labelled_uses import text_key
from training.paths import LABELS, Paths
from training.pools import detokenize, json_lines
from wordfit.models.lexical.headwords import written_lines

VERSIONS = ("ele", "int", "adv")
# Only the intermediate versions have lost these upstream, which would give them away.
_QUOTES = re.compile("['‘’\"“”]")


class Graded(NamedTuple):
    text: str
    level: float


def rated_sentences(folder: Path, *splits: str) -> list[Graded]:
    """CEFR-SP or ReadMe++, with the mean of the raters' levels. With no split named, all."""
    with lzma.open(folder / "en.tsv.xz", "rt", encoding="utf-8") as lines:
        return [
            Graded(
                detokenize(row["sentence"]),
                fmean(float(row[key]) for key in row if key.startswith("level")),
            )
            for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
            if not splits or row["split"] in splits
        ]


def articles(paths: Paths, *, held_out: bool) -> list[list[str]]:
    """OneStopEnglish: each one's versions, easiest first. Half are for scoring only."""
    versions: dict[str, dict[str, str]] = defaultdict(dict)
    for row in json_lines(paths.open / "onestopenglish-levels/en.jsonl.xz"):
        if (zlib.crc32(row["article"].encode()) % 2 == 0) == held_out:
            text = _QUOTES.sub("", row["text"]).replace("\n", "\n\n")
            versions[row["article"]][row["level"]] = text
    return [[own[name] for name in VERSIONS] for own in versions.values()]


def labelled_texts(paths: Paths) -> Iterator[tuple[int, Graded]]:
    """Runs of the English pools' sentences, model-labelled, each with its number of sentences."""
    for label in labelled_sentences(paths, LABELS / "en" / "text-levels.tsv", text_key):
        count, level = label.fields
        text = " ".join(label.pool[label.place : label.place + int(count)])
        yield int(count), Graded(text, float(level))


def written_passages(code: str) -> list[Graded]:
    lines = written_lines(LABELS / code / "graded-passages.txt")
    return [Graded(text, float(level)) for level, text in (each.split(" ", 1) for each in lines)]
