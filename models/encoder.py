"""The masked language model: how well does each word fit a gap?"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from wordfit.models.graph import Floats, open_session

_MOST_TOKENS_A_SIDE = 48
_MOST_OPTION_TOKENS = 12
_BATCH_TOKENS = 256
_PROMPTS_OF_AN_EDIT = 10

_Prompt = tuple[tuple[int, ...], int]
"""Token ids, and the place of the mask to predict."""


@dataclass(frozen=True)
class Gap:
    """`left` ends with a space unless the word would touch it."""

    left: str
    right: str
    options: Sequence[str] = ()

    def offering(self, options: Sequence[str]) -> Gap:
        return Gap(self.left, self.right, options)

    def spaced(self, word: str) -> str:
        return f" {word}" if self.left.endswith(" ") else word


@dataclass(frozen=True)
class Fit:
    """Log probabilities in a gap: of each option, and of every single token."""

    options: Floats
    tokens: Floats


class Encoder:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self._scales = np.load(folder / "scales.npy")
        self._session = open_session(folder / "graph.onnx")
        self._first, self._last, self._mask = self._tokens("<s></s><mask>")
        # A writer's own "<mask>" is text.
        self._tokenizer.encode_special_tokens = True
        self.word_tokens = lru_cache(maxsize=20_000)(self._tokens)

    def _tokens(self, text: str) -> tuple[int, ...]:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def _tokens_after_word(self, text: str) -> tuple[int, ...]:
        """On its own, a leading comma would be read as if a space came before it."""
        return self._tokens(f"a{text}")[1:] if not text[:1].isalnum() else self._tokens(text)

    def word_vectors(self, words: Sequence[str]) -> Floats:
        """Unit vectors: the mean of each word's input embeddings."""
        tokens = [self.word_tokens(f" {word}") for word in words]
        starts = np.cumsum([0, *map(len, tokens[:-1])])
        vectors = np.add.reduceat(self._embed([t for word in tokens for t in word]), starts)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def fit(self, gaps: Sequence[Gap]) -> list[Fit]:
        """An option of several tokens gets that many masks, filled from left to right.

        Its score is then a probability by the chain rule, like that of a one-token option.
        """
        scores = [np.zeros(len(gap.options), np.float32) for gap in gaps]
        rows: dict[int, Floats] = {}
        readers: dict[_Prompt, list[tuple[int, int, int]]] = defaultdict(list)
        guessers: dict[_Prompt, list[int]] = defaultdict(list)
        for index, gap in enumerate(gaps):
            left = (self._first, *self._tokens(gap.left.rstrip())[-_MOST_TOKENS_A_SIDE:])
            right = (*self._tokens_after_word(gap.right)[:_MOST_TOKENS_A_SIDE], self._last)
            guessers[(*left, self._mask, *right), len(left)].append(index)
            for option, word in enumerate(gap.options):
                tokens = self.word_tokens(gap.spaced(word))[:_MOST_OPTION_TOKENS]
                for known, token in enumerate(tokens):
                    masks = (self._mask,) * (len(tokens) - known)
                    prompt = (*left, *tokens[:known], *masks, *right), len(left) + known
                    readers[prompt].append((index, option, token))
        terms = []
        for prompt, row in self._predict([*guessers, *readers.keys() - guessers.keys()]):
            terms += [
                (gap, option, prompt[1], row[token]) for gap, option, token in readers[prompt]
            ]
            rows.update(dict.fromkeys(guessers.get(prompt, ()), row))
        # Summed in a fixed order, whatever order the batches ran in.
        for index, option, _, term in sorted(terms):
            scores[index][option] += term
        return [Fit(options, rows[index]) for index, options in enumerate(scores)]

    def guesses(self, fit: Fit, count: int) -> list[str]:
        """The model's own best tokens for a gap, best first."""
        best = np.argpartition(fit.tokens, -count)[-count:]
        order = best[np.argsort(-fit.tokens[best])].tolist()
        return [self._tokenizer.decode([token]).strip() for token in order]

    def _embed(self, tokens: Sequence[int] | Sequence[Sequence[int]]) -> Floats:
        ids = np.array(tokens)
        return np.asarray(self._embeddings[ids] * self._scales[ids][..., None])

    def _predict(self, prompts: Sequence[_Prompt]) -> Iterator[tuple[_Prompt, Floats]]:
        # Only prompts of one length share a batch: padding would change the rounding.
        by_length: dict[int, list[_Prompt]] = defaultdict(list)
        for prompt in prompts:
            by_length[len(prompt[0])].append(prompt)
        # The few prompts of one edit share the cores. A long check's callers fill them already.
        is_small = len(prompts) <= _PROMPTS_OF_AN_EDIT
        batches = [
            group[first : first + size]
            for length, group in by_length.items()
            for size in [(len(group) + 1) // 2 if is_small else max(1, _BATCH_TOKENS // length)]
            for first in range(0, len(group), size)
        ]
        with ThreadPoolExecutor(2) as pool:
            run_all = pool.map if is_small and len(batches) > 1 else map
            for batch, rows in zip(batches, run_all(self._run, batches), strict=True):
                yield from zip(batch, rows, strict=True)

    def _run(self, batch: Sequence[_Prompt]) -> Floats:
        inputs = {
            "embeddings": self._embed([tokens for tokens, _ in batch]),
            "masks": np.array([[[place]] for _, place in batch], np.int64),
        }
        return np.asarray(self._session.run(None, inputs)[0][:, 0])
