"""The masked language model: a pass of its own for each slot, whose text it does not see."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from wordfit.models.grammar.edits import match_case
from wordfit.models.scorers.graph import in_batches, open_session
from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.subwords import Subwords
from wordfit.models.tables import Floats
from wordfit.models.words import tokenize

_NEAR, _FAR = 12, 40
_MOST_PIECES_A_SIDE = 48
_MOST_PIECES_A_WORD = 12
_STATES_KEPT = 1500
_STATES_AT_ONCE = 32

_Prompt = tuple[tuple[int, ...], int]
"""Token ids, and the place of the mask to predict."""


class Fit:
    """Log probabilities in one slot."""

    def __init__(self, subwords: Subwords, slot: Slot, words: Floats, pieces: Floats) -> None:
        self._subwords, self._slot, self.pieces = subwords, slot, pieces
        self.words = words
        """Of the slot's words."""
        self.best = float(pieces.max())

    def estimate(self, word: str) -> float:
        """Of any word. One of several pieces that the slot did not list gets its first piece's."""
        if word in self._slot.words:
            return float(self.words[self._slot.words.index(word)])
        return float(self.pieces[_pieces(self._subwords, self._slot, word)[0]])

    def rank(self, score: float) -> int:
        """How many of the model's own guesses score higher."""
        return int((self.pieces > score).sum())

    def guesses(self, count: int) -> list[str]:
        """Best first."""
        best = np.argpartition(self.pieces, -count)[-count:]
        order = best[np.argsort(-self.pieces[best])].tolist()
        return [self._subwords.text(token).strip() for token in order]


class MaskedModel:
    def __init__(self, folder: Path, subwords: Subwords) -> None:
        self._subwords = subwords
        self._session = open_session(folder / "graph.onnx")
        self._head = open_session(folder / "head.onnx")
        # A word's fixes, its meaning and its hover ask about one slot, and so does the next edit.
        self._state_of: Callable[[_Prompt], list[Floats]] = lru_cache(_STATES_KEPT)(lambda _: [])

    def score(self, slots: Sequence[Slot]) -> list[Floats]:
        return [fit.words for fit in self.read(slots, _FAR)]

    def count_pieces(self, slot: Slot, word: str) -> int:
        """Each costs a pass, if the slot lists the word."""
        return len(_pieces(self._subwords, slot, word))

    def read(self, slots: Sequence[Slot], reach: int = _NEAR, *, hinted: bool = False) -> list[Fit]:
        """Sees `reach` tokens on each side; if `hinted`, also the slot's text, in brackets.

        A word of several pieces gets that many masks, filled from left to right. Its score is then
        a probability by the chain rule, like that of a word of one piece.
        """
        mask = self._subwords.mask
        readers: dict[_Prompt, list[tuple[int, int, int]]] = defaultdict(list)
        bare: list[_Prompt] = []
        for index, slot in enumerate(slots):
            left, right = self._sides(slot, reach, hinted)
            bare.append(((*left, mask, *right), len(left)))
            for option, word in enumerate(slot.words):
                tokens = _pieces(self._subwords, slot, word)[:_MOST_PIECES_A_WORD]
                for known, token in enumerate(tokens):
                    masks = (mask,) * (len(tokens) - known)
                    prompt = (*left, *tokens[:known], *masks, *right), len(left) + known
                    readers[prompt].append((index, option, token))
        rows: dict[_Prompt, Floats] = {}
        terms, kept = [], set(bare)
        prompts = list(dict.fromkeys([*bare, *readers]))
        for prompt, row in zip(prompts, self._guesses(prompts), strict=True):
            terms += [(i, option, prompt[1], row[token]) for i, option, token in readers[prompt]]
            if prompt in kept:
                rows[prompt] = row.copy()
        scores = [np.zeros(len(slot.words), np.float32) for slot in slots]
        # Summed in a fixed order, whatever the other slots are.
        for index, option, _, term in sorted(terms):
            scores[index][option] += term
        return [
            Fit(self._subwords, slot, words, rows[prompt])
            for slot, words, prompt in zip(slots, scores, bare, strict=True)
        ]

    def _sides(self, slot: Slot, reach: int, hinted: bool) -> tuple[list[int], list[int]]:
        text, start, end, _ = slot
        tokens, subwords = tokenize(text), self._subwords
        starts, first, last = tokens.starts, tokens.index(start) - reach, tokens.index(end) + reach
        left = f" {text[starts[first] : start]}" if first > 0 else text[:start]
        right = text[end : starts[last]] if last < len(starts) else text[end:]
        # The model has seen little text in capitals.
        if text.isupper():
            left, right = left.capitalize(), right.lower()
        right = f" ({slot.text.lower()}){right}" if hinted else right
        # On its own, a leading comma would be read as if a space came before it.
        glue = "" if right[:1].isalnum() else "a"
        after = subwords.tokens(glue + right.rstrip())[len(glue) :]
        return (
            [subwords.first, *subwords.tokens(left.rstrip())[-_MOST_PIECES_A_SIDE:]],
            [*after[:_MOST_PIECES_A_SIDE], subwords.last],
        )

    def _guesses(self, prompts: Sequence[_Prompt]) -> Iterator[Floats]:
        """For each prompt, every piece's log probability."""
        states = {prompt: self._state_of(prompt) for prompt in prompts}
        new = [prompt for prompt in prompts if not states[prompt]]
        for prompt, state in in_batches(self._run, new, lambda prompt: len(prompt[0])):
            states[prompt].append(state.copy())
        for first in range(0, len(prompts), _STATES_AT_ONCE):
            some = [states[prompt][0] for prompt in prompts[first : first + _STATES_AT_ONCE]]
            yield from self._head.run(None, {"states": np.array(some)})[0]

    def _run(self, batch: Sequence[_Prompt]) -> Floats:
        inputs = {
            "embeddings": self._subwords.embed([tokens for tokens, _ in batch]),
            "masks": np.array([[[place]] for _, place in batch], np.int64),
        }
        return np.asarray(self._session.run(None, inputs)[0][:, 0])


def _pieces(subwords: Subwords, slot: Slot, word: str) -> tuple[int, ...]:
    """With the space and the capital that the word would have there."""
    if slot.text.istitle() or not slot.start:
        word = match_case(word, slot.text[:1] if slot.text[:1].isalpha() else "A")
    is_spaced = slot.sentence[slot.start - 1 : slot.start] == " "
    return subwords.word_tokens(f" {word}" if is_spaced else word)
