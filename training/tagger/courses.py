"""Each language's share of the training, made ready in other processes."""

from __future__ import annotations

import os
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from torch.utils.data import DataLoader, IterableDataset, get_worker_info

from training import learners
from training.paths import Paths
from training.pools import clean_sentences
from training.tagger.batches import Batcher, Example, Targets, in_batches
from training.tagger.network import Batch
from training.tagger.sentences import RECIPES, Sentences
from wordfit.models.language import Language
from wordfit.models.scorers.subwords import Subwords

Lesson = tuple[Batch, Targets]

_SCORED_BATCH_TOKENS = 4000
_MOST_SCORED = 6000
_TOKENS_FOR_A_SORTED_SENTENCE = 4


class Course:
    def __init__(
        self, paths: Paths, language: Language, subwords: Subwords, extras: list[str]
    ) -> None:
        self.code = language.code
        self.sentences = Sentences(paths, language)
        self._batcher = Batcher(subwords, language.confusions, extras, self.sentences.planter.rate)
        held_out = {
            "corpus": learners.corpus(paths, self.code, "spare"),
            "marked": learners.marked(paths, self.code)["dev"],
            "essays": learners.written(self.code, "essays")["dev"],
            "pools": [learners.Corrected(text, ()) for text in clean_sentences(paths, self.code)],
        }
        self.held_out = {
            name: list(map(self._batcher.batch, in_batches(examples, _SCORED_BATCH_TOKENS)))
            for name, found in held_out.items()
            for share in [RECIPES[name].unmarked_share]
            if (examples := [self._batcher.example(s, False, share) for s in found[:_MOST_SCORED]])
        }

    def lessons(
        self, passes: Mapping[str, float], tokens: int, chance: random.Random
    ) -> Iterator[Lesson]:
        examples = (
            self._batcher.example(sentence, recipe.planted > 0, recipe.unmarked_share)
            for sentence, recipe in self.sentences.stream(passes, chance)
        )
        rest: list[Example] = []
        while True:
            new = islice(examples, tokens // _TOKENS_FOR_A_SORTED_SENTENCE)
            *batches, rest = in_batches([*rest, *new], tokens)
            yield from map(self._batcher.batch, chance.sample(batches, len(batches)))


class _Lessons(IterableDataset[Lesson]):
    def __init__(
        self, courses: Sequence[Course], passes: Mapping[str, float], tokens: int, seed: str
    ) -> None:
        self._courses, self._passes, self._tokens, self._seed = courses, passes, tokens, seed

    def __iter__(self) -> Iterator[Lesson]:
        worker = get_worker_info()
        chance = random.Random(f"{self._seed} {worker and worker.id}")
        streams = [each.lessons(self._passes, self._tokens, chance) for each in self._courses]
        sizes = [sum(each.sentences.counts(self._passes).values()) for each in self._courses]
        while True:
            yield next(chance.choices(streams, sizes)[0])


def lessons(
    courses: Sequence[Course], passes: Mapping[str, float], tokens: int, seed: str, pinned: bool
) -> Iterator[Lesson]:
    """Without end, in batches of so many tokens. A GPU needs every other core to feed it."""
    loader = DataLoader(
        _Lessons(courses, passes, tokens, seed),
        batch_size=None,
        num_workers=max(1, (os.cpu_count() or 1) - 2) if pinned else 1,
        # A worker makes its batches in bursts.
        prefetch_factor=8,
        pin_memory=pinned,
        multiprocessing_context="fork",
    )
    yield from loader
