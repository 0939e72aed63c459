"""Fits the weights that choose a word's sense, and prints their cross-validated score."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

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
# Written by `python -m training.senses`, in the order of `quick_signs`, then `masked_signs`.
quick = {}
all = {}
"""


def fitted(signs: Sequence[Floats], rights: Sequence[Floats]) -> Floats:
    """A softmax over each word's senses, of which several may be right."""
    scale = np.concatenate([each - each.mean(axis=0) for each in signs]).std(axis=0)

    def loss(weights: Floats) -> float:
        chances = (senses.chances(each, weights / scale) for each in signs)
        hits = [chance @ right for chance, right in zip(chances, rights, strict=True)]
        return float(_PENALTY * weights @ weights - np.log(hits).sum())

    return np.asarray(minimize(loss, np.zeros(len(scale))).x / scale)


def held_out_chances(signs: Sequence[Floats], rights: Sequence[Floats]) -> list[Floats]:
    weights = [
        fitted(*([x for i, x in enumerate(xs) if i % _FOLDS != fold] for xs in (signs, rights)))
        for fold in range(_FOLDS)
    ]
    return [senses.chances(each, weights[i % _FOLDS]) for i, each in enumerate(signs)]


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
    quick = senses.quick_signs(language, choices)
    both = list(
        map(np.column_stack, zip(quick, senses.masked_signs(language, choices), strict=True))
    )
    weights = [fitted(signs, rights).round(2).tolist() for signs in (quick, both)]
    senses.WEIGHTS_FILE.write_text(_FILE.format(*weights), encoding="utf-8")
    cheap, dear = held_out_chances(quick, rights), held_out_chances(both, rights)
    sure = language.hard_word_facts.sure_of_a_sense
    shipped = [a if a.max() >= sure else b for a, b in zip(cheap, dear, strict=True)]
    print(f"{len(rights)} words; {np.mean([a.max() < sure for a in cheap]):.0%} cost a pass")
    print(f"The commonest sense: {np.mean([right[0] for right in rights]):.3f}")
    for name, chances in (("No pass", cheap), ("A pass for each", dear), ("As shipped", shipped)):
        hits = [right[each.argmax()] for each, right in zip(chances, rights, strict=True)]
        print(f"{name}: {np.mean(hits):.3f}")


if __name__ == "__main__":
    main()
