"""Edited prose, which stays out of training."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from training.paths import Paths
from training.pools import read_sentences
from wordfit.checker import Checker
from wordfit.findings import Finding
from wordfit.settings import DEFAULT_SEVERITY, Settings

_SENTENCES_A_DOCUMENT = 100


def edited(paths: Paths, language: str) -> dict[str, list[str]]:
    found = {f.name: read_sentences(f, language) for f in sorted(paths.open.glob("edited-*"))}
    return {name: sentences for name, sentences in found.items() if sentences}


def count_words(sentences: Iterable[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def only(rules: Iterable[str], language: str, level: str = "b1") -> Settings:
    return Settings(level, (language,), {rule: DEFAULT_SEVERITY[rule] for rule in rules})


def findings_in(checker: Checker, sentences: Sequence[str], settings: Settings) -> list[Finding]:
    """The sets have lost their articles' bounds, so each run of sentences stands in for one."""
    size = _SENTENCES_A_DOCUMENT
    documents = ("\n\n".join(sentences[i : i + size]) for i in range(0, len(sentences), size))
    return [finding for text in documents for finding in checker.check(text, "text", settings)]
