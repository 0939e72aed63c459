"""Runs the checks of a profile's rules over sentences."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Sequence
from functools import reduce
from pkgutil import resolve_name

from wordfit.analyzers.registry import RULES
from wordfit.analyzers.results import Analysis
from wordfit.analyzers.rule import Analyzer, Profile
from wordfit.analyzers.sentence import Sentence
from wordfit.models.errors import ModelError
from wordfit.models.language import Language
from wordfit.models.lazy import lazy

Companion = Callable[[Sequence[Sentence]], None]
"""Reads sentences just before the rules do, and so shares their parse and pass."""


class Pipeline:
    def __init__(self, language: Language, profile: Profile) -> None:
        self._language = language
        rules = tuple(name for name in profile.rules if name in language.facts.rules)
        self._profile = profile._replace(rules=rules)

    @lazy
    def _analyzers(self) -> list[Analyzer]:
        names = dict.fromkeys(RULES[name].analyzer for name in self._profile.rules)
        return [resolve_name(name)(self._language, self._profile) for name in names]

    def analyze(self, texts: Sequence[str], companion: Companion | None = None) -> list[Analysis]:
        """A sentence that fails says so, and the others are not affected."""
        analyzers = self._analyzers
        try:
            sentences = [Sentence(self._language, text) for text in texts]
            if companion is not None:
                companion(sentences)
            results = [analyzer.analyze(sentences) for analyzer in analyzers]
        except ModelError:
            raise
        except Exception as error:
            if len(texts) > 1:
                return [analysis for text in texts for analysis in self.analyze([text], companion)]
            # Only the place is given: an exception's message may quote the writer.
            place = traceback.extract_tb(error.__traceback__)[-1]
            return [Analysis(failure=f"{type(error).__name__} at {place.filename}:{place.lineno}")]
        return [
            reduce(Analysis.joined, (result[index] for result in results), Analysis())
            for index in range(len(texts))
        ]
