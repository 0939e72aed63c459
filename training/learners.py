"""Learners' sentences with their corrections: from open corpora, and model-written."""

from __future__ import annotations

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from training.labelled_sentences import report_skipped
from training.paths import LABELS, Paths
from training.pools import detokenize, json_lines, sentence_key
from wordfit.models.grammar.edits import Edit, apply_edits
from wordfit.models.language import Language
from wordfit.models.words import TOKEN

_MARK = re.compile(r"\{([^{}>]*)>([^{}>]*)\}")
_BEFORE_A_STOP = re.compile(r" (\{>[^{}]*\}[.,!?])")
_ESSAY_HEADING = re.compile(r"# ([a-z]{2}) [ABC][12]")
_PLAIN_MARKS = str.maketrans("‘’“”\u00a0", "''\"\" ")
_CORPORA = {"en": "learner-realec/en", "es": "learner-cowsl2h/es"}
# Where a source has no split of its own, this many of each 100 texts are trained on.
_MARKED_SOURCES = {
    "learner-realec/en": 0,
    "learner-realec/en-uncorrected": 55,
    "learner-eracond/en": 0,
    "learner-eslspok/en-uncorrected": 50,
}
_UNCLEAR = "?"
_ONE_SPARE_IN = 8


class Corrected(NamedTuple):
    """A sentence as written. A missing word's correction is empty, at the next word's start."""

    text: str
    corrections: tuple[Edit, ...]
    """Several for one place are each right, the likeliest first."""
    unclear: tuple[tuple[int, int], ...] = ()
    """Stretches that are wrong in some other way."""
    first_language: str | None = None

    def corrected(self, corrections: Iterable[Edit]) -> str:
        """With spaces to spare."""
        return apply_edits(
            self.text, [edit._replace(text=f" {edit.text} ") for edit in corrections]
        )

    def confirms(self, mended: str, aside: Sequence[str] = ()) -> bool:
        """Whether one of the corrections, or two together, give this sentence, some words aside."""
        choices = (*combinations(self.corrections, 1), *pairwise(self.corrections))
        return _words(mended, aside) in (_words(self.corrected(edits), aside) for edits in choices)

    def is_marked(self, start: int, end: int) -> bool:
        """Whether anything is wrong in this stretch, or right beside it."""
        marks = (*(edit[:2] for edit in self.corrections), *self.unclear)
        return any(a <= end + 1 and start <= b + 1 for a, b in marks)


def _words(text: str, aside: Sequence[str]) -> list[str]:
    words = re.findall(r"\w+|\S", text.lower())
    return ["a" if word == "an" else word for word in words if word not in aside]


def written(language: str, kind: str) -> dict[str, list[Corrected]]:
    """By split. `essays` are as learners write; `drills` give each confusion a sentence or two."""
    splits: dict[str, list[Corrected]] = {"train": [], "dev": []}
    for path in sorted((LABELS / language / "learner-sentences").glob("*.txt")):
        if path.name.startswith("essays") != (kind == "essays"):
            continue
        first_language, split, is_new = None, "train", False
        for line in path.read_text(encoding="utf-8").splitlines():
            if heading := _ESSAY_HEADING.fullmatch(line.strip()):
                first_language, is_new = heading[1], True
            elif line.strip() and not line.startswith("#"):
                if is_new:
                    split = "dev" if zlib.crc32(line.encode()) % 7 == 0 else "train"
                is_new = False
                splits[split].append(from_marks(line)._replace(first_language=first_language))
    return splits


def from_marks(line: str) -> Corrected:
    """Reads `{wrong>right}`, where either side may be empty."""
    text, corrections = "", []
    pieces = _MARK.split(_BEFORE_A_STOP.sub(r"\1", line.strip().translate(_PLAIN_MARKS)))
    for before, wrong, right in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        text += before.lstrip() if text[-1:] in ("", " ") else before
        corrections.append(Edit(len(text), len(text) + len(wrong), right))
        text += wrong
    text += pieces[-1].lstrip() if text[-1:] in ("", " ") else pieces[-1]
    return Corrected(text, tuple(corrections))


def _rows(paths: Paths, name: str) -> list[dict[str, Any]]:
    return json_lines(paths.open / f"{name}.jsonl.xz")


def corpus(paths: Paths, language: str, split: str) -> list[Corrected]:
    """As its annotators marked it, which leaves many errors out. Without those marked again."""
    if language not in _CORPORA:
        return []
    again = _marks(language)

    def split_of(row: dict[str, Any]) -> str:
        # The judge needs sentences that the tagger has not seen, and "dev" is for scoring.
        is_spare = not again and zlib.crc32(row["text"].encode()) % _ONE_SPARE_IN == 0
        return "spare" if is_spare and row["split"] == "train" else str(row["split"])

    rows = (row for row in _rows(paths, _CORPORA[language]) if split_of(row) == split)
    found = map(partial(_from_edits, Language(language)), rows)
    return [
        sentence for sentence in found if split == "dev" or sentence_key(sentence.text) not in again
    ]


def marked(paths: Paths, language: str) -> dict[str, list[Corrected]]:
    """By split: real sentences in which a model has marked every wrong word and preposition."""
    marks = _marks(language)
    labels = len(marks)
    splits: dict[str, list[Corrected]] = {"train": [], "dev": []}
    for name, train_share in _MARKED_SOURCES.items() if marks else ():
        for row in _rows(paths, name):
            text = (
                row["text"].translate(_PLAIN_MARKS) if "realec" in name else detokenize(row["text"])
            )
            if (edits := marks.pop(sentence_key(text), None)) is not None:
                is_train = zlib.crc32(row.get("doc", text).encode()) % 100 < train_share
                sure = tuple(edit for edit in edits if edit.text != _UNCLEAR)
                unclear = tuple(edit[:2] for edit in edits if edit.text == _UNCLEAR)
                split = row.get("split", "train" if is_train else "dev")
                splits.get(split, []).append(Corrected(text, sure, unclear, row["l1"]))
    report_skipped(_marks_file(language), Counter({"in the learner corpora": len(marks)}), labels)
    return splits


def _marks_file(language: str) -> Path:
    return LABELS / language / "corrections.tsv"


def _marks(language: str) -> dict[str, list[Edit]]:
    path = _marks_file(language)
    lines = path.read_text(encoding="utf-8").splitlines()[1:] if path.exists() else []
    return {
        key: [Edit(int(a), int(b), fix) for a, b, fix in (mark.split(":", 2) for mark in marks)]
        for key, *marks in (line.split("\t") for line in lines)
    }


def _from_edits(language: Language, row: dict[str, Any]) -> Corrected:
    text, edits = row["text"].translate(_PLAIN_MARKS), row["edits"]
    articles = language.syntax.articles
    corrections: list[Edit] = []
    unclear = [(start, end) for start, end, fix, _ in edits if fix is None]
    for start, end, fix, _ in sorted(edits, key=lambda edit: edit[1] - edit[0]):
        for edit in (
            _smallest_edits(text, Edit(start, end, fix), articles) if fix is not None else ()
        ):
            if any(edit.start <= other.end and other.start <= edit.end for other in corrections):
                unclear.append((edit.start, edit.end))
            else:
                corrections.append(language.inflection.contract(text, edit))
    return Corrected(text, tuple(sorted(corrections)), tuple(unclear))


def _smallest_edits(text: str, correction: Edit, articles: Sequence[str]) -> Iterator[Edit]:
    """What a correction changes, apart from articles, punctuation and capitals."""
    start, end, fix = correction

    def words(matches: Iterator[re.Match[str]]) -> list[re.Match[str]]:
        return [m for m in matches if m[0][-1].isalnum() and m[0].lower() not in articles]

    old, new = words(TOKEN.finditer(text, start, end)), words(TOKEN.finditer(fix))
    matcher = SequenceMatcher(None, [m[0].lower() for m in old], [m[0].lower() for m in new])
    for kind, first, after, new_first, new_after in matcher.get_opcodes():
        right = (
            fix[new[new_first].start() : new[new_after - 1].end()] if new_after > new_first else ""
        )
        if kind == "insert":
            following = TOKEN.search(text, old[first - 1].end() if first else start)
            yield from [Edit(following.start(), following.start(), right)] if following else []
        elif kind != "equal":
            yield Edit(old[first].start(), old[after - 1].end(), right)
