"""SemEval-2012: given words that all fit, which is the simplest?"""

from __future__ import annotations

import html
import re
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from benchmarks.report import table
from training.paths import Paths
from training.pools import detokenize
from wordfit.models.language import Language
from wordfit.models.scorers.scorer import Slot
from wordfit.models.tables import Floats
from wordfit.models.words import WORD

_REACH = 16
_COLUMNS = (
    "zipf",
    "family_zipf",
    "subtitle_channels",
    "spoken_count",
    "level",
    "age_of_acquisition",
    "familiarity",
    "inferred_complexity",
    "times_offered",
    "formality",
    "syllables",
)
_FREQUENCY, _MASKED, _SIMILARITY = 0, -2, -1


class Ranking(NamedTuple):
    ranks: list[int]
    features: Floats


def rankings(paths: Paths, language: Language, split: str) -> list[Ranking]:
    folder, model = paths.open / "semeval2012" / split, language.masked_model
    contexts = re.findall(
        r"<context>(.*?)<head>(.*?)</head>(.*?)</context>",
        (folder / "contexts.xml").read_text("utf-8"),
        re.DOTALL,
    )
    lines = (folder / "substitutions.gold-rankings").read_text("utf-8").strip().split("\n")
    found = []
    for (left, head, right), line in zip(contexts, lines, strict=True):
        tiers = enumerate(re.findall(r"\{(.*?)\}", line))
        ranks = {
            word.strip(): rank for rank, tier in tiers for word in tier.split(",") if word.strip()
        }
        left, _, right = detokenize(html.unescape(f"{left}\0{right}")).partition("\0")
        slot = Slot(f"{left}0{right}", len(left), len(left) + 1)
        fit, vectors = model.read([slot], _REACH)[0], language.subwords.word_vectors([head, *ranks])
        rows = []
        for word, cosine in zip(ranks, vectors[1:] @ vectors[0], strict=True):
            parts = WORD.findall(word.lower()) or [word]
            rarest = min(parts, key=language.lexicon.zipf)
            pieces = model.count_pieces(slot, word)
            shape = [len(word), len(parts) > 1, pieces > 1, word[:4] == head[:4].lower()]
            values = [language.lexicon.value(rarest, name, 0) for name in _COLUMNS]
            rows.append([*values, *shape, fit.estimate(word), cosine])
        found.append(Ranking(list(ranks.values()), np.array(rows, np.float32)))
    return found


def trank(items: Sequence[Ranking], scores: Sequence[Floats]) -> float:
    return fmean(item.ranks[int(np.argmax(s))] == 0 for item, s in zip(items, scores, strict=True))


def simplicity_table(paths: Paths, language: Language) -> None:
    trial, test = rankings(paths, language, "trial"), rankings(paths, language, "test")
    pairs = [
        (item.features[i] - item.features[j], first < second)
        for item in trial
        for i, first in enumerate(item.ranks)
        for j, second in enumerate(item.ranks)
        if first != second
    ]
    differences = np.array([difference for difference, _ in pairs])
    scaler = StandardScaler().fit(differences)
    model = LogisticRegression(C=0.1).fit(
        scaler.transform(differences), [wins for _, wins in pairs]
    )
    weights = model.coef_[0] / scaler.scale_
    plain = {"frequency": _FREQUENCY, "similarity": _SIMILARITY, "masked probability": _MASKED}
    rows = [
        [name, trank(test, [item.features[:, c] for item in test])] for name, c in plain.items()
    ]
    rows.append(
        ["our features, fitted to the trial set", trank(test, [i.features @ weights for i in test])]
    )
    table("SemEval-2012", ["", "TRank"], rows)
