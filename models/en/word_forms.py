"""lemminflect's words. It would parse every line of its tables, into 50 MB of objects."""

from __future__ import annotations

import gzip
from bisect import bisect_left
from functools import cache
from pathlib import Path

from lemminflect import config, getAllInflectionsOOV
from lemminflect.codecs.InflectionLUCodec import InflectionLUCodec
from lemminflect.codecs.LemmaLUCodec import LemmaLUCodec
from lemminflect.codecs.OverridesCodec import OverridesCodec
from lemminflect.core import LexicalUtils

Spellings = dict[str, tuple[str, ...]]

_AUXILIARIES: dict[str, Spellings] = InflectionLUCodec.updateForAuxMod({})
_overrides = cache(OverridesCodec.load)


def listed_lemmas(form: str) -> Spellings:
    """By universal part of speech."""
    word = form.lower()
    rows = map(LemmaLUCodec.fromString, _lines_of(word, config.lemma_lu_fn))
    lemmas = {LexicalUtils.categoryToUPos(category): found for _, category, found in rows}
    return _in_case_of(form, lemmas | _overrides(config.lemma_overrides_fn).get(word, {}))


def listed_forms(lemma: str, universal_pos: str) -> Spellings:
    """By Penn tag."""
    word, tags = lemma.lower(), LexicalUtils.uposToTags(universal_pos)
    rows = map(InflectionLUCodec.fromString, _lines_of(word, config.inflection_lu_fn))
    forms = _AUXILIARIES.get(word) or {tag: own[tag] for _, _, own in rows for tag in own}
    forms = forms | _overrides(config.infl_overrides_fn).get(word, {})
    return _in_case_of(lemma, {tag: forms[tag] for tag in forms if tag in tags})


def guessed_forms(lemma: str, universal_pos: str) -> Spellings:
    return dict(getAllInflectionsOOV(lemma, universal_pos))


def _in_case_of(word: str, spellings: Spellings) -> Spellings:
    return dict(LexicalUtils.applyCapsStyleToDict(spellings, LexicalUtils.getCapsStyle(word)))


def _lines_of(word: str, path: str) -> list[str]:
    lines = _sorted_lines(path)
    # The hyphen is the character after the comma.
    found = lines[bisect_left(lines, f"{word},") : bisect_left(lines, f"{word}-")]
    return [] if "," in word else found


@cache
def _sorted_lines(path: str) -> list[str]:
    return sorted(gzip.decompress(Path(path).read_bytes()).decode().splitlines())
