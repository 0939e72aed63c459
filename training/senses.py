"""Fits the weights that choose a word's sense, and prints their cross-validated score."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from training.labelled_uses import labelled_uses, text_key
from training.paths import LABELS, command_line, paths_from
from wordfit.analyzers.hard_words import senses
from wordfit.analyzers.hard_words.vocabulary import Vocabulary
from wordfit.analyzers.sentence import Sentence
from wordfit.models.language import Language
from wordfit.models.tables import Floats

_FOLDS = 5
_PENALTY = 2
_FILE = """\
# Written by `python -m training.senses`, in the order of `signs_of`.
weights = {}
"""


def chances_of(signs: Floats, weights: Floats) -> Floats:
    return np.asarray(softmax(signs @ weights))


def fitted(signs: Sequence[Floats], rights: Sequence[Floats]) -> Floats:
    """A softmax over each word's senses, of which several may be right."""
    scale = np.concatenate([each - each.mean(axis=0) for each in signs]).std(axis=0)

    def loss(weights: Floats) -> float:
        chances = (chances_of(each, weights / scale) for each in signs)
        hits = [chance @ right for chance, right in zip(chances, rights, strict=True)]
        return float(_PENALTY * weights @ weights - np.log(hits).sum())

    return np.asarray(minimize(loss, np.zeros(len(scale))).x / scale)


def held_out_chances(signs: Sequence[Floats], rights: Sequence[Floats]) -> list[Floats]:
    weights = [
        fitted(*([x for i, x in enumerate(xs) if i % _FOLDS != fold] for xs in (signs, rights)))
        for fold in range(_FOLDS)
    ]
    return [chances_of(each, weights[i % _FOLDS]) for i, each in enumerate(signs)]


def main() -> None:
    options = command_line(__doc__).parse_args()
    language = Language(options.language)
    vocabulary, choices, rights = Vocabulary(language), [], []
    for use in labelled_uses(paths_from(options), LABELS / language.code / "senses.tsv"):
        for word in vocabulary.words([Sentence(language, use.sentence)])[0]:
            own = language.definitions.senses(word.lemma, word.pos)
            right = np.array([text_key(sense.meaning) in use.right for sense in own], np.float32)
            if word.phrase.start == use.start and len(own) > 1 and right.any():
                choices.append(senses.Choice(word, own))
                rights.append(right)
    signs = senses.signs_of(language, choices)
    weights = fitted(signs, rights).round(2).tolist()
    senses.WEIGHTS_FILE.write_text(_FILE.format(weights), encoding="utf-8")
    pairs = zip(held_out_chances(signs, rights), rights, strict=True)
    print(f"Of {len(rights)} words, the commonest sense: {np.mean([r[0] for r in rights]):.3f}")
    print(f"The chosen one: {np.mean([right[each.argmax()] for each, right in pairs]):.3f}")


if __name__ == "__main__":
    main()
