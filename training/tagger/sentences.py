"""The endless stream of sentences that the tagger learns from."""

from __future__ import annotations

import random
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from spacy.tokens import DocBin

from training import learners
from training.learners import Corrected
from training.paths import Paths
from training.pools import shards
from training.tagger.contexts import Source, counted_rates
from training.tagger.planting import Planter, write
from wordfit.models.language import Language
from wordfit.models.words import lower_tokens


class Recipe(NamedTuple):
    source: str
    own: float
    """The share of the writer's own errors to keep."""
    planted: float
    """How many errors to plant, as a share of the usual number."""
    noise: float
    unmarked_share: float
    """Of the errors that the result has."""


# Real errors are few. The long phase must not learn them by heart before the last needs them.
RECIPES = {
    "pools": Recipe("pools", 0, 1, 1, 0.01),
    "make-do": Recipe("make-do", 0.5, 1, 0.7, 0.02),
    "examples": Recipe("examples", 0, 1.3, 1, 0),
    "drills": Recipe("drills", 0.6, 0.8, 0.5, 0.02),
    "essays, planted": Recipe("essays", 0.25, 0.9, 0.4, 0.03),
    "corpus, planted": Recipe("corpus", 0.25, 0.9, 0, 0.15),
    "marked, planted": Recipe("marked", 0.2, 0.9, 0, 0.04),
    "marked": Recipe("marked", 0.85, 0, 0, 0.15),
    "essays": Recipe("essays", 0.85, 0, 0.3, 0.1),
    "corpus": Recipe("corpus", 0.85, 0, 0, 0.55),
}
MAKE_AND_DO = {"en": ("make", "do"), "nl": ("maken", "doen")}
_MOST_CHARACTERS = 400
_MOST_MAKE_DO = 20_000


class Sentences:
    def __init__(self, paths: Paths, language: Language) -> None:
        self._paths, self._language, self._confusions = paths, language, language.confusions
        code = language.code
        self._shards = shards(paths, code, balanced=False)
        self._sources = {
            "corpus": self._parse(learners.corpus(paths, code, "train")),
            "marked": self._parse(learners.marked(paths, code)["train"]),
            "essays": self._parse(learners.written(code, "essays")["train"]),
            "drills": self._parse(learners.written(code, "drills")["train"]),
            "examples": self._parse([Corrected(text, ()) for text in language.example_pool.texts]),
        }
        self._sources["make-do"] = self._make_do()
        real = (source for name in ("corpus", "marked", "essays") for source in self._sources[name])
        self.planter = Planter(language, counted_rates(language, real))
        # The Spanish teachers corrected whole essays, so theirs needed no second marking.
        self._sources["marked"] = self._sources["marked"] or self._sources["corpus"]

    def _make_do(self) -> list[Source]:
        """Sentences with either verb and an object. Each noun has its verb, learnt by rote."""
        verbs = MAKE_AND_DO.get(self._language.code, ())
        forms = {form for form, _, each in self._confusions.pairs() if each.wrong in verbs}
        texts = (text for shard in self._shards for text in shard.sentences)
        found = (Corrected(text, ()) for text in texts if forms.intersection(lower_tokens(text)))
        others = (
            source for name in ("marked", "essays", "drills") for source in self._sources[name]
        )
        return [
            source
            for source in (*self._parse(list(islice(found, _MOST_MAKE_DO))), *others)
            if any(t.lower_ in forms and self._language.syntax.object_of(t) for t in source.doc)
            or any(error.text.lower() in forms for error in source.errors)
        ]

    def _parse(self, sentences: Sequence[Corrected]) -> list[Source]:
        """With the errors that wordfit looks for corrected, and the others left."""
        mended = []
        for text, corrections, unclear, _ in sentences:
            known = [
                edit
                for edit in corrections
                if edit.text.lower()
                in self._confusions.rivals.get(text[slice(*edit[:2])].lower(), ())
            ]
            likeliest = {edit[:2]: edit for edit in reversed(known)}
            others = [edit[:2] for edit in corrections if edit[:2] not in likeliest]
            mended.append(write(text, list(likeliest.values()), [], [*unclear, *others]))
        texts = [sentence.text for sentence in mended]
        path = self._paths.work / f"parsed-{zlib.crc32(' '.join(texts).encode()):x}.spacy"
        parser = self._language.parser
        if not path.exists():
            DocBin(docs=parser.pipe(texts, batch_size=128)).to_disk(path)
        docs = DocBin().from_disk(path).get_docs(parser.vocab)
        return [
            Source(doc, sentence.corrections, sentence.unclear)
            for doc, sentence in zip(docs, mended, strict=True)
        ]

    def counts(self, passes: Mapping[str, float]) -> dict[str, float]:
        """Of each recipe's sentences, in so many passes over its source."""
        sizes = {name: len(sources) for name, sources in self._sources.items()}
        sizes["pools"] = sum(len(shard.sentences) for shard in self._shards)
        return {name: times * sizes[RECIPES[name].source] for name, times in passes.items()}

    def stream(
        self, passes: Mapping[str, float], chance: random.Random
    ) -> Iterator[tuple[Corrected, Recipe]]:
        def endless(name: str) -> Iterator[Source]:
            while name == "pools":
                for shard in chance.sample(self._shards, len(self._shards)):
                    yield from map(Source, shard.docs())
            while True:
                yield from chance.sample(self._sources[name], len(self._sources[name]))

        names, counts = zip(*self.counts(passes).items(), strict=True)
        streams = {name: endless(RECIPES[name].source) for name in names}
        while True:
            (name,) = chance.choices(names, counts)
            recipe, source = RECIPES[name], next(streams[name])
            # Writers differ: some sentences are flawless, and some are full of faults.
            noise = recipe.noise * chance.choice((0, 0.5, 1, 1.8))
            sentence = self.planter.plant(source, recipe.own, recipe.planted, noise, chance)
            # A sentence with nothing to find teaches little.
            is_dull = name == "pools" and not sentence.corrections and chance.random() < 0.5
            if 0 < len(sentence.text) <= _MOST_CHARACTERS and not is_dull:
                yield sentence, recipe
