"""Builds the word scores that tell languages apart."""

from __future__ import annotations

import numpy as np
import wordfreq

from training.paths import MODELS
from wordfit.models.identifier import STEPS_PER_ZIPF
from wordfit.models.tables import save_table
from wordfit.models.words import WORD

# Text in another script has no word that wordfit knows, so it needs no entry.
LANGUAGES = "en es nl fr de it pt ca ro sv da nb fi pl cs sh hu tr id fil vi".split()  # noqa: SIM905
_WORDS_EACH = 1500
_FLOOR = 3.0


def main() -> None:
    common = {word for code in LANGUAGES for word in wordfreq.top_n_list(code, _WORDS_EACH)}
    words = sorted(filter(WORD.fullmatch, common))
    tables = [wordfreq.get_frequency_dict(code, "small") for code in LANGUAGES]
    zipfs = np.log10([[table.get(word, 1e-9) for table in tables] for word in words]) + 9
    scores = np.round(np.maximum(zipfs - _FLOOR, 0) * STEPS_PER_ZIPF).astype(np.uint8)
    save_table(MODELS / "languages.npz", words=words, languages=LANGUAGES, scores=scores)


if __name__ == "__main__":
    main()
