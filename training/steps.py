"""Every training step, each after those whose output it reads."""

from __future__ import annotations

from typing import NamedTuple

_ALL = ("en", "es", "nl")


class Step(NamedTuple):
    module: str
    languages: tuple[str, ...] = ()
    """It runs once for each, in this order; with none, once and without `--language`."""
    options: str = ""
    reads_data: bool = True


STEPS = (
    Step("identifier", reads_data=False),
    Step("multilingual_tokens", reads_data=False),
    Step("pools", _ALL),
    Step("spanish_forms"),
    Step("dutch_forms"),
    Step("bilstm", _ALL),
    Step("lexicon", ("en", "es")),
    Step("dutch_words"),
    Step("related", _ALL),
    Step("collocations", _ALL),
    Step("fixed_pairs", ("en", "es")),
    Step("complexity", ("en", "es")),
    Step("text_level", _ALL),
    Step("example_scorer", ("en", "es")),
    Step("families", reads_data=False),
    Step("confusions", _ALL),
    Step("example_forms", _ALL, reads_data=False),
    # An encoder cannot be prepared without its tagger's deltas, so no step above may load one.
    Step("tagger", ("en",), "--main 1.6 --last 2.1"),
    # More tokens alone gain nothing on learners' sentences, but the mean of two runs does.
    Step("tagger", ("en",), "--further --average --main 1.85 --last 0.85"),
    Step("tagger", ("en",), "--further --average --main 0 --last 1.3"),
    # Dutch shares Spanish's tagger and heads.
    Step("tagger", ("es",), "--main 1.8 --last 2.2"),
    Step("tagger", ("es",), "--further --average --main 0.95 --last 0.65"),
    Step("tagger", ("es",), "--further --average --main 0.72 --last 1"),
    Step("substitution", ("en", "es")),
    Step("judge", _ALL),
    Step("substitutes", _ALL),
    Step("senses", ("en",)),
)
