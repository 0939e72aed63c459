"""Builds the table of word forms: counts, lists, and ratings inferred for every word."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
import wordfreq

from training import english_words, wordnets
from training.cwi import cwi2018
from training.paths import Paths, command_line, paths_from
from training.pools import pools
from training.vectors import WordVectors
from training.word_ratings import WordSpace, reader_columns
from wordfit.models.language import Language
from wordfit.models.tables import Floats, load_table, save_table
from wordfit.models.words import WORD

_COMMONEST = 80_000
_SPOKEN_POOLS = ("pool-tatoeba", "pool-pratham", "pool-commonvoice")

Columns = dict[str, Floats]


def column(words: Sequence[str], value: Callable[[str], float]) -> Floats:
    return np.array([value(word) for word in words], np.float32)


def family(language: Language, lemma: str, pos: str) -> set[str]:
    return {form for forms in language.inflection.forms(lemma, pos).values() for form in forms}


def vocabulary(language: Language) -> tuple[list[str], dict[str, list[tuple[str, str]]]]:
    """The forms, and each one's readings as a lemma and a part of speech."""
    code = language.code
    heads = {(lemma, pos) for pos in "nvar" for lemma in wordnets.all_lemmas(pos, code)}
    listed = set(language.thesaurus.heads())
    words = set(wordfreq.top_n_list(code, _COMMONEST))
    readings = defaultdict(list)
    for lemma, pos in sorted(heads | listed):
        if WORD.fullmatch(lemma) and (
            wordfreq.zipf_frequency(lemma, code) or (lemma, pos) in listed
        ):
            for form in family(language, lemma, pos):
                readings[form].append((lemma, pos))
                if wordfreq.zipf_frequency(form, code) or (code == "en" and (lemma, pos) in listed):
                    words.add(form)
    if code == "es":
        attested = wordfreq.get_frequency_dict(code)
        words.update(word for word in attested if derived_readings(language, word, "r", readings))
    return sorted(filter(WORD.fullmatch, words)), readings


def counted_columns(
    paths: Paths,
    language: Language,
    words: list[str],
    readings: Mapping[str, list[tuple[str, str]]],
) -> Columns:
    code = language.code
    frequencies = wordfreq.get_frequency_dict(code)

    def zipf(forms: Iterable[str]) -> float:
        return math.log10(1 + 1e9 * sum(frequencies.get(form, 0) for form in forms))

    def family_zipf(word: str) -> float:
        return max([zipf([word]), *(zipf(family(language, *r)) for r in readings.get(word, ()))])

    def synsets(word: str) -> list[Any]:
        return [s for reading in readings.get(word, ()) for s in wordnets.synsets(*reading, code)]

    spoken: Counter[str] = Counter()
    written: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    for name, sentences in pools(paths, code).items():
        for sentence in sentences:
            found = WORD.findall(sentence)
            (spoken if name in _SPOKEN_POOLS else written).update(map(str.lower, found))
            capitals.update(word.lower() for word in found[1:] if word[0].isupper())
    senses = [synsets(word) for word in words]
    columns = {
        "zipf": column(words, lambda word: zipf([word])),
        "family_zipf": column(words, family_zipf),
        "spoken_count": column(words, lambda word: math.log1p(spoken[word])),
        "written_count": column(words, lambda word: math.log1p(written[word])),
        "capital_share": column(words, lambda w: capitals[w] / (spoken[w] + written[w] + 1)),
        "synsets": np.log1p([len(found) for found in senses], dtype=np.float32),
        "hyponyms": np.log1p([sum(len(s.hyponyms()) for s in f) for f in senses], dtype=np.float32),
        "hypernyms": np.array([f[0].min_depth() if f else np.nan for f in senses], np.float32),
    }
    for other in ("en", "es", "de", "fr"):
        if other != code:
            known = wordfreq.get_frequency_dict(other)
            values = [math.log10(1 + 1e9 * known.get(word, 0)) for word in words]
            columns[f"zipf_{other}"] = np.round(np.array(values, np.float32) * 2) / 2
    return columns


def thesaurus_columns(
    language: Language, words: list[str], readings: Mapping[str, list[tuple[str, str]]]
) -> Columns:
    thesaurus = language.thesaurus
    entries = {w: [e for r in readings.get(w, ()) if (e := thesaurus.get(*r))] for w in words}
    offered = Counter(word for entry in thesaurus for word in entry.words)
    return {
        "listed_level": column(words, lambda w: min((e.level for e in entries[w]), default=np.nan)),
        "kind": column(words, lambda w: max((e.kind for e in entries[w]), default=np.nan)),
        "times_offered": column(
            words,
            lambda w: math.log1p(max((offered[r[0]] for r in readings.get(w, ())), default=0)),
        ),
    }


def derived_readings(
    language: Language, word: str, parts: str, readings: Mapping[str, list[tuple[str, str]]]
) -> int:
    """The Spanish wordnet lacks most words such as *sigilosamente*, which would pass as slips."""
    bases = language.hard_word_facts.families.bases
    found = ((base, how.base_pos) for pos in parts for base, how in bases(word, pos))
    return sum(base in readings.get(base[0], ()) for base in found)


def word_space(language: str, words: list[str], columns: Columns) -> WordSpace:
    plain = [columns[name] for name in ("zipf", "family_zipf", "spoken_count", "synsets")]
    plain += [column(words, len), np.nan_to_num(columns["listed_level"], nan=2)]
    scaled = np.array([(values - values.mean()) / values.std() for values in plain]).T
    return WordSpace(words, np.hstack([WordVectors(language)(words), 0.3 * scaled]))


def load_word_space(paths: Paths, language: str) -> WordSpace:
    table = load_table(paths.work / f"word-space-{language}.npz")
    return WordSpace(table.words("words"), table["points"].astype(np.float32))


def save_lexicon(path: Path, words: Sequence[str], columns: Columns) -> None:
    values = np.array(list(columns.values()))
    lowest, highest = np.nanmin(values, axis=1), np.nanmax(values, axis=1)
    # Coarse steps compress better, and no decision needs finer ones.
    step = np.where([name == "kind" for name in columns], 1, (highest - lowest) / 100)
    stored = np.nan_to_num(np.round((values - lowest[:, None]) / step[:, None]), nan=255)
    save_table(
        path,
        words=words,
        columns=list(columns),
        values=stored.astype(np.uint8),
        lowest=lowest,
        step=step,
    )


def main() -> None:
    options = command_line(__doc__).parse_args()
    paths, language = paths_from(options), Language(options.language)
    words, readings = vocabulary(language)
    columns = counted_columns(paths, language, words, readings)
    columns |= thesaurus_columns(language, words, readings)
    space = word_space(language.code, words, columns)
    points = space.points.astype(np.float16)
    save_table(paths.work / f"word-space-{language.code}.npz", words=words, points=points)
    columns |= reader_columns(space, cwi2018(paths, language.code), words)
    opinions = [columns["listed_level"]]
    if language.code == "en":
        columns |= english_words.columns(paths, space, readings)
        opinions += [columns["cefr_level"], columns["inferred_level"]]
    else:
        columns["readings"] = column(
            words, lambda w: derived_readings(language, w, "nar", readings)
        )
        # With no CEFR list, frequency stands in. It also shows that "casa" is easy as a noun,
        # though the thesaurus lists it as a verb.
        by_frequency = np.interp(columns["zipf"] + columns["family_zipf"], (5.5, 11), (6, 1))
        opinions = [np.minimum(opinions[0], by_frequency + 1), by_frequency]
    columns["level"] = np.clip(np.nanmean(opinions, axis=0), 1, 6)
    save_lexicon(language.trained / "lexicon.npz", words, columns)
    print(len(words), "forms; mean level", fmean(columns["level"]))


if __name__ == "__main__":
    main()
