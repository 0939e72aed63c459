"""Sentences in which people replaced a word."""

from __future__ import annotations

import difflib
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from training.labelled_sentences import find_word, labelled_sentences
from training.paths import LABELS, Paths
from training.pools import detokenize, json_lines


class Example(NamedTuple):
    sentence: str
    start: int
    end: int
    votes: Mapping[str, float]
    """By substitute, in lower case; 1 for the favourite."""
    source: str
    refused: frozenset[str] = frozenset()

    @property
    def word(self) -> str:
        return self.sentence[self.start : self.end]


def located(sentence: str, word: str, votes: Mapping[str, float], source: str) -> Iterator[Example]:
    """The word's first use in the sentence, if it has one."""
    sentence = detokenize(sentence)
    match = re.search(rf"(?<!\w){re.escape(word)}(?!\w)", sentence, re.IGNORECASE)
    if match and votes:
        most = max(votes.values())
        yield Example(sentence, *match.span(), {w: n / most for w, n in votes.items()}, source)


def voted(path: Path, source: str, encoding: str = "utf-8") -> Iterator[Example]:
    """LexMTurk's and TSAR's format: a sentence, a word, and a column for each person's answer."""
    for line in path.read_text(encoding=encoding).splitlines():
        sentence, word, *answers = line.split("\t")
        votes = Counter(answer.strip().lower() for answer in answers)
        del votes[""], votes[word.lower()]
        yield from located(sentence.strip('"'), word, votes, source)


def lexmturk(paths: Paths) -> Iterator[Example]:
    return voted(paths.open / "lexmturk-benchls-nnseval" / "lex.mturk.txt", "lexmturk", "latin-1")


def lseval(paths: Paths) -> Iterator[Example]:
    """The part of BenchLS that is not LexMTurk."""
    path = paths.open / "lexmturk-benchls-nnseval" / "BenchLS.txt"
    for line in path.read_text(encoding="utf-8").splitlines()[500:]:
        sentence, word, _, *ranked = line.split("\t")
        votes = {entry.split(":", 1)[1]: int(entry.split(":")[0]) ** -0.5 for entry in ranked}
        votes.pop(word, None)
        yield from located(sentence[0].upper() + sentence[1:], word, votes, "lseval")


def onestop(paths: Paths) -> Iterator[Example]:
    """Where a teacher changed one word and kept the words on both sides."""
    swaps: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for path in sorted((paths.open / "onestopenglish-aligned").glob("ADV-*.txt")):
        for pair in path.read_text(encoding="utf-8").split("*******"):
            hard, _, easy = pair.strip().partition("\n")
            before, after = re.findall(r"\w+|\S", hard), re.findall(r"\w+|\S", easy)
            for kind, i, j, k, m in difflib.SequenceMatcher(None, before, after).get_opcodes():
                new = " ".join(after[k:m])
                is_swap = kind == "replace" and j - i == 1 and m - k <= 2 and len(before[i]) > 3
                if (
                    is_swap
                    and re.fullmatch("[a-z ]+", before[i] + new)
                    and before[i][:4] != new[:4]
                ):
                    swaps[hard, before[i]][new] += 1
    for (sentence, word), votes in swaps.items():
        yield from located(sentence, word, votes, "onestop")


def coinco(paths: Paths) -> Iterator[Example]:
    """Its substitutes are dictionary forms."""
    for row in json_lines(paths.open / "coinco" / "en.jsonl.xz"):
        for start, end, _, _, votes, is_problematic in row["targets"]:
            if not is_problematic:
                yield from _counted(row["text"], start, end, votes, "coinco")


def sws(paths: Paths) -> Iterator[Example]:
    for row in json_lines(paths.open / "sws" / "dev.jsonl.xz"):
        for start, end, votes, _ in row["targets"]:
            yield from _counted(row["text"], start, end, votes, "sws")


def twsi(paths: Paths) -> Iterator[Example]:
    """Its substitutes are for the noun's sense, and not for the one sentence."""

    def rows(name: str) -> Iterator[list[str]]:
        with lzma.open(paths.open / "twsi" / f"{name}.tsv.xz", "rt", encoding="utf-8") as lines:
            yield from (line.rstrip("\n").split("\t") for line in lines)

    votes = {
        (noun, sense): {word: int(n) for word, n in re.findall(r"(\w[^,]*):(\d+)", counts)}
        for noun, sense, counts in rows("inventory")
    }
    for noun, sense, start, end, text in rows("contexts"):
        yield from _counted(text, int(start), int(end), votes.get((noun, sense), {}), "twsi")


def _counted(
    text: str, start: int, end: int, counts: Mapping[str, int], source: str
) -> Iterator[Example]:
    if votes := {word.lower(): n / max(counts.values()) for word, n in counts.items() if word}:
        yield Example(text, start, end, votes, source)


def labels_file(language: str) -> Path:
    return LABELS / language / "substitutes.tsv"


def labelled(paths: Paths, language: str) -> Iterator[Example]:
    """Model-labelled: words that the product would consider, many with no good substitute."""
    for label in labelled_sentences(paths, labels_file(language)):
        letters_before, word, accepted, refused = label.fields
        votes = {each: 0.5**place for place, each in enumerate(accepted.split(",")) if each}
        place = find_word(label.sentence, int(letters_before), word)
        yield Example(*place, votes, "labelled", frozenset(refused.split(",")))
