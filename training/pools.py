"""The pools of sentences, as text and parsed. Run it to parse them: python -m training.pools."""

from __future__ import annotations

import hashlib
import json
import lzma
import os
import random
import re
import zlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.language import Language as Pipeline
from spacy.tokens import Doc, DocBin

from training.paths import Paths, command_line, paths_from
from wordfit.models.download.sources import PARSERS
from wordfit.models.download.store import ensure

_SHARD = 25_000
# Short conversational sentences and medical prose would outweigh the rest.
_MOST_COUNTED = {
    ("pool-tatoeba", "en"): 250_000,
    ("pool-tatoeba", "es"): 100_000,
    ("pool-oanc-biomed", "en"): 15_000,
}
_CLEAN_SENTENCES = 6000
# Tatoeba is written by learners too, and the others are not whole sentences as people type them.
_NOT_CLEAN = ("pool-tatoeba", "pool-oewn-examples", "pool-simplewiki", "pool-sgd-dialogue")
_STRAY_SPACE = re.compile(r" (?=[.,;:!?%)](?:\s|$)|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($¿¡]) ")
_PLAIN_MARKS = str.maketrans("‘’“”\u00a0", "''\"\" ")


def detokenize(sentence: str) -> str:
    """The sentence as people type it: some sources put spaces round their punctuation."""
    sentence = sentence.translate(_PLAIN_MARKS).replace("``", '"').replace("''", '"')
    sentence = re.sub(r'(?<!\S)" ([^"]+) "(?!\w)', r'"\1"', _STRAY_SPACE.sub("", sentence))
    return " ".join(sentence.split())


def read_sentences(folder: Path, language: str) -> list[str]:
    path = folder / f"{language}.txt.xz"
    if not path.exists():
        return []
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [detokenize(line) for line in lines]


def json_lines(path: Path) -> list[dict[str, Any]]:
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def sentence_key(sentence: str) -> str:
    """How a file of labels names a sentence without holding it."""
    return hashlib.sha256(sentence.encode()).hexdigest()[:10]


def is_held_out(sentence: str) -> bool:
    """One pool sentence in twenty is for scoring only."""
    return zlib.crc32(sentence.encode()) % 20 == 0


def pools(paths: Paths, language: str, *, held_out: bool = False) -> dict[str, list[str]]:
    return {
        folder.name: [s for s in read_sentences(folder, language) if is_held_out(s) == held_out]
        for folder in sorted(paths.open.glob("pool-*"))
    }


def clean_sentences(paths: Paths, language: str) -> list[str]:
    """Held-out ones, that an editor has seen."""
    found = pools(paths, language, held_out=True)
    clean = [text for name, pool in found.items() if name not in _NOT_CLEAN for text in pool]
    return random.Random(0).sample(clean, min(len(clean), _CLEAN_SENTENCES))


class Shard(NamedTuple):
    language: str
    path: Path
    sentences: list[str]

    def parse(self) -> None:
        if not self.path.exists():
            docs = _parser(self.language).pipe(self.sentences, batch_size=128)
            partial = self.path.with_suffix(f".{os.getpid()}.partial")
            DocBin(docs=docs).to_disk(partial)
            partial.replace(self.path)

    def docs(self) -> Iterator[Doc]:
        """Parsed now, or by an earlier run."""
        self.parse()
        return DocBin().from_disk(self.path).get_docs(_parser(self.language).vocab)


@cache
def _parser(language: str) -> Pipeline:
    return spacy.load(ensure(PARSERS[language]), exclude=["ner"])


def shards(paths: Paths, language: str, *, balanced: bool = True) -> list[Shard]:
    """The training sentences, shuffled. For counting, no pool may outweigh the rest."""
    shuffler = random.Random(0)
    sentences, surplus = [], []
    for name, pool in pools(paths, language).items():
        most = _MOST_COUNTED.get((name, language), len(pool))
        sample = shuffler.sample(pool, min(len(pool), most))
        sentences += sample
        surplus += [] if balanced else sorted(set(pool).difference(sample))
    groups = []
    for group in sentences, surplus:
        shuffler.shuffle(group)
        groups += [group[first : first + _SHARD] for first in range(0, len(group), _SHARD)]
    return [
        Shard(language, paths.work / f"parsed-{language}-{number:03}.spacy", group)
        for number, group in enumerate(groups)
    ]


def parsed_pools(paths: Paths, language: str) -> Iterator[Doc]:
    return (doc for shard in shards(paths, language) for doc in shard.docs())


if __name__ == "__main__":
    options = command_line(__doc__).parse_args()
    with ProcessPoolExecutor() as workers:
        list(
            workers.map(Shard.parse, shards(paths_from(options), options.language, balanced=False))
        )
