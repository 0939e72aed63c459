"""Trains the two substitute models: one ranks candidates, one says whether each would do."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from catboost import CatBoostClassifier, CatBoostRanker, Pool

from training import substitute_data
from training.checkpoints import remembered
from training.paths import Paths, command_line, paths_from
from training.substitute_data import Example
from training.trees import QUIET, feature_names, save_trees
from wordfit.analyzers.hard_words.features import CHECK_FEATURES, Options
from wordfit.analyzers.hard_words.substitutes import related, weigh
from wordfit.analyzers.hard_words.target import read_target
from wordfit.analyzers.sentence import Phrase, Sentence, parse_together
from wordfit.models.language import Language
from wordfit.models.languages import LANGUAGE_NAMES
from wordfit.models.trees import feature_matrix

_BATCH = 100
_WEIGHTS = {"lexmturk": 1.0, "lseval": 0.7, "onestop": 0.4, "labelled": 0.4}
_SETTINGS = {"iterations": 400, "learning_rate": 0.08, "depth": 6, "border_count": 32, "rsm": 0.3}
# Near-ties decide the first place, and more trees in smaller steps leave less to chance.
_RANKER_SETTINGS = _SETTINGS | {"iterations": 800, "learning_rate": 0.045}


class Group(NamedTuple):
    """An example's candidates."""

    example: Example
    forms: list[str]
    rows: list[dict[str, float]]
    votes: list[float]

    def fold(self, folds: int) -> int:
        return zlib.crc32(self.example.word.lower()[:6].encode()) % folds


def weighed(language: Language, examples: Sequence[Example]) -> Iterator[Options]:
    for first in range(0, len(examples), _BATCH):
        batch = examples[first : first + _BATCH]
        phrases = [Phrase(Sentence(language, e.sentence), e.start, e.end) for e in batch]
        parse_together(phrase.sentence for phrase in phrases)
        yield from weigh(language, {each: related(each) for each in map(read_target, phrases)})


def groups_of(language: Language, source: Iterable[Example]) -> list[Group]:
    examples = list(source)
    return [
        Group(
            example,
            [candidate.form for candidate in rows],
            list(map(dict, rows.values())),
            [example.votes.get(c.form, example.votes.get(c.lemma, 0)) for c in rows],
        )
        for example, (_, rows) in zip(examples, weighed(language, examples), strict=True)
        if rows
    ]


def training_groups(paths: Paths, language: Language) -> list[Group]:
    """The other languages add all their labels to the English data: no feature is tied to one."""
    english = language if language.code == "en" else Language("en")
    sources: dict[str, tuple[Language, Iterable[Example]]] = {
        "lexmturk": (english, substitute_data.lexmturk(paths)),
        "lseval": (english, substitute_data.lseval(paths)),
        "onestop": (english, substitute_data.onestop(paths)),
    }
    for code in ("en",) if language is english else LANGUAGE_NAMES:
        other = {"en": english, language.code: language}.get(code) or Language(code)
        sources[code] = other, substitute_data.labelled(paths, code)
    groups = []
    for name, source in sources.items():
        found = remembered(paths, f"substitutes-{name}", partial(groups_of, *source))
        for row in (row for group in found for row in group.rows):
            # Missing counts as lowest, so the product need not set it for any other language.
            row["is_borrowed"] = source[0] is not language
        groups += found
    return groups


def _shares(group: Group) -> list[float]:
    """A word that a few people gave is a right answer too, so the favourite's lead is damped."""
    roots = np.sqrt(group.votes)
    return list(_WEIGHTS[group.example.source] * roots / roots.sum())


def fit_ranker(groups: Sequence[Group], names: Sequence[str]) -> Any:
    groups = [group for group in groups if any(group.votes)]
    pool = Pool(
        feature_matrix([row for group in groups for row in group.rows], names),
        [share for group in groups for share in _shares(group)],
        group_id=[index for index, group in enumerate(groups) for _ in group.rows],
    )
    return CatBoostRanker(loss_function="QuerySoftMax", **_RANKER_SETTINGS, **QUIET).fit(pool)


def _acceptance(group: Group) -> Iterator[tuple[dict[str, float], float, float]]:
    """Rows, labels and weights. A word that nobody gave may still be a good one."""
    for form, row, vote in zip(group.forms, group.rows, group.votes, strict=True):
        if group.example.source == "labelled":
            yield row, vote > 0, 1 if vote or form in group.example.refused else 0.3
        elif group.example.source in ("lexmturk", "lseval"):
            yield row, min(1, 8 * vote), 0.5


def fit_selector(groups: Sequence[Group], names: Sequence[str]) -> Any:
    rows, labels, weights = zip(
        *(item for group in groups for item in _acceptance(group)), strict=True
    )
    model = CatBoostClassifier(loss_function="CrossEntropy", **_SETTINGS, **QUIET)
    return model.fit(feature_matrix(rows, names), np.array(labels, float), sample_weight=[*weights])


def print_thresholds(groups: Sequence[Group], names: Sequence[str]) -> None:
    """How often the surest candidate is accepted, for words that the model has not seen."""
    surest = []
    for fold in range(2):
        model = fit_selector([group for group in groups if group.fold(2) != fold], names)
        for group in groups:
            if group.fold(2) == fold and group.example.source == "labelled":
                chances = model.predict_proba(feature_matrix(group.rows, names))[:, 1]
                surest.append((chances.max(), group.votes[int(chances.argmax())] > 0))
    for threshold in (0.6, 0.7, 0.8, 0.9):
        kept = [is_accepted for chance, is_accepted in surest if chance >= threshold]
        print(f"{threshold}: keeps {len(kept) / len(surest):.0%}, accepted {np.mean(kept):.0%}")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--thresholds", action="store_true", help="only cross-validate those")
    options = parser.parse_args()
    paths, language = paths_from(options), Language(options.language)
    groups, folder = training_groups(paths, language), language.trained
    own = [row for group in groups for row in group.rows if not row["is_borrowed"]]
    names = feature_names(own)
    checked = [name for name in names if name in CHECK_FEATURES]
    if options.thresholds:
        print_thresholds(groups, checked)
        return
    save_trees(fit_ranker(groups, names), names, folder / "ranking.npz")
    save_trees(fit_selector(groups, checked), checked, folder / "selection.npz")


if __name__ == "__main__":
    main()
