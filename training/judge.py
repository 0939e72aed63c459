"""Trains the judge of the tagger's fixes, on sentences that the tagger has not seen."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from catboost import CatBoostClassifier

from training import learners
from training.checkpoints import remembered
from training.learners import Corrected
from training.paths import Paths, command_line, paths_from
from training.pools import clean_sentences, sentence_key
from training.trees import QUIET, feature_names, save_trees
from wordfit.analyzers.rule import Profile
from wordfit.analyzers.sentence import Sentence
from wordfit.analyzers.wrong_words.analyzer import WrongWordAnalyzer
from wordfit.analyzers.wrong_words.judge import features
from wordfit.models.download.sources import ENCODERS
from wordfit.models.grammar.edits import apply_edits
from wordfit.models.language import Language
from wordfit.models.trees import feature_matrix

_BATCH = 200
_FOLDS = 4
_MOST_LEARNERS_SENTENCES = 6000
_WEIGHTS = {"marked": 1.0, "essays": 0.7, "drills": 0.5, "clean": 1.0}
_WEIGHT_OF_ANOTHER_LANGUAGE = 0.3
_RISING = ("chance", "doubt", "odds", "margin", "both", "other", "behind_best", "times_seen")
_FALLING = ("doubt_left", "other_fixes", "own", "own_behind_best")


class Case(NamedTuple):
    source: str
    text: str
    mended: str
    rule: str
    features: dict[str, float]
    is_right: bool
    is_error: bool
    """Whether the annotator marked that place at all."""

    @property
    def fold(self) -> int:
        """Not by the checksum that chose the held-out sentences, which would put all in one."""
        return int(sentence_key(self.text), 16) % _FOLDS


def cases(language: Language, source: str, sentences: Sequence[Corrected]) -> Iterator[Case]:
    analyzer = WrongWordAnalyzer(language, Profile(language.code, "b1", language.facts.rules))
    for first in range(0, len(sentences), _BATCH):
        batch = {Sentence(language, each.text): each for each in sentences[first : first + _BATCH]}
        fixes = analyzer.fixes(list(batch))
        for fix, row in zip(fixes, features(language, fixes), strict=True):
            phrase, rule = fix.suspect.phrase, fix.suspect.confusion.rule
            known = batch[phrase.sentence]
            mended = apply_edits(known.text, fix.edits)
            is_error = known.is_marked(phrase.start, phrase.end)
            # The labels mend no articles, and move no words.
            start, end = phrase.start, phrase.end
            in_place = f"{known.text[:start]} {fix.suspect.form} {known.text[end:]}"
            is_moved = start == end and len(fix.edits) > 1
            is_right = known.confirms(in_place if is_moved else mended, language.syntax.articles)
            yield Case(source, known.text, mended, rule, row, is_right, is_error)


def held_out(paths: Paths, code: str) -> dict[str, list[Corrected]]:
    marked = learners.marked(paths, code)["dev"]
    return {
        "marked": (marked or learners.corpus(paths, code, "spare"))[:_MOST_LEARNERS_SENTENCES],
        "essays": learners.written(code, "essays")["dev"],
        "drills": learners.written(code, "drills")["dev"],
        "clean": [Corrected(text, ()) for text in clean_sentences(paths, code)],
    }


def labelled_cases(paths: Paths, language: Language) -> list[Case]:
    def compute(source: str, sentences: list[Corrected]) -> list[Case]:
        return list(cases(language, source, sentences))

    version = f"{language.code}-{ENCODERS[language.code].folder}"
    return [
        case
        for source, sentences in held_out(paths, language.code).items()
        for case in remembered(
            paths, f"judge-{source}-{version}", partial(compute, source, sentences)
        )
    ]


def fit(own: Sequence[Case], borrowed: Sequence[Case], names: Sequence[str]) -> Any:
    model = CatBoostClassifier(
        iterations=500,
        learning_rate=0.03,
        depth=5,
        border_count=48,
        rsm=0.3,
        monotone_constraints=[(name in _RISING) - (name in _FALLING) for name in names],
        **QUIET,
    )
    weights = [_WEIGHTS[case.source] for case in own]
    weights += [_WEIGHT_OF_ANOTHER_LANGUAGE * _WEIGHTS[case.source] for case in borrowed]
    matrix = feature_matrix([case.features for case in (*own, *borrowed)], names)
    return model.fit(
        matrix, [int(case.is_right) for case in (*own, *borrowed)], sample_weight=weights
    )


def cross_validated(
    own: Sequence[Case], borrowed: Sequence[Case], names: Sequence[str]
) -> list[float]:
    chances, folds = np.zeros(len(own)), np.array([case.fold for case in own])
    matrix = feature_matrix([case.features for case in own], names)
    for fold in range(_FOLDS):
        model = fit([case for case in own if case.fold != fold], borrowed, names)
        chances[folds == fold] = model.predict_proba(matrix[folds == fold])[:, 1]
    return [float(chance) for chance in chances]


def print_thresholds(own: Sequence[Case], chances: Sequence[float], clean_words: int) -> None:
    print("rule, chance: right fixes, precision, fine as written; alarms in 10,000 clean words")
    for rule in sorted({case.rule for case in own}):
        for least in np.arange(0.2, 0.85, 0.05):
            kept = [c for c, p in zip(own, chances, strict=True) if c.rule == rule and p >= least]
            found = [case for case in kept if case.source != "clean"]
            right, errors = sum(c.is_right for c in found), sum(c.is_error for c in found)
            count, alarms = max(1, len(found)), 1e4 * (len(kept) - len(found)) / clean_words
            shares = f"{right / count:.2f}, {1 - errors / count:.1%}"
            print(f"{rule}, {least:.2f}: {right}, {shares}; {alarms:.1f}")


def print_screens(own: Sequence[Case], chances: Sequence[float]) -> None:
    shown = [c.features for c, p in zip(own, chances, strict=True) if c.is_right and p >= 0.5]
    print("least_doubt or least_suspicion: the share of the right fixes that it keeps")
    for least in (0.02, 0.05, 0.1, 0.15, 0.2, 0.3):
        early = fmean(each["early_doubt"] >= least for each in shown)
        late = fmean(each["chance"] >= math.log(least / (1 - least)) for each in shown)
        print(f"{least}: {early:.3f} or {late:.3f}")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--thresholds", action="store_true", help="also cross-validate those")
    options = parser.parse_args()
    paths, language = paths_from(options), Language(options.language)
    own = labelled_cases(paths, language)
    # The other languages have few real errors to learn from, and no feature is tied to one.
    borrowed = [] if language.code == "en" else labelled_cases(paths, Language("en"))
    names = feature_names([case.features for case in own])
    save_trees(fit(own, borrowed, names), names, language.trained / "judge.npz")
    if options.thresholds:
        words = sum(len(each.text.split()) for each in held_out(paths, language.code)["clean"])
        chances = cross_validated(own, borrowed, names)
        print_thresholds(own, chances, words)
        print_screens(own, chances)


if __name__ == "__main__":
    main()
