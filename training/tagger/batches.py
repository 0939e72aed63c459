"""Corrected sentences as tensors, and the loss over them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple, TypeVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from training.learners import Corrected
from training.tagger.network import Batch
from wordfit.models.catalogue.confusions import PREPOSITION, Confusion, Confusions
from wordfit.models.scorers.subwords import Encoded, Subwords
from wordfit.models.scorers.tagger import MOST_PIECES_A_WORD, word_pieces
from wordfit.models.words import Tokens

Tensors = TypeVar("Tensors", bound=NamedTuple)

_HIGHEST_LOG_ODDS = 40


class Choice(NamedTuple):
    """The rivals for the text at some place."""

    form: str
    answer: str | None


class Example(NamedTuple):
    text: str
    encoded: Encoded
    places: dict[tuple[bool, int], list[Choice]]
    """By whether it is a gap, and by token. One of a place's rivals is right, or none."""
    is_planted: bool
    unmarked_share: float
    """Of its source's errors."""


class Targets(NamedTuple):
    priors: Tensor
    """For each option, the log of how often its sentence's source has that error."""
    real_priors: Tensor
    """And of how often learners make it."""
    answers: Tensor
    """The options that are corrections."""
    is_preposition: Tensor
    unmarked_shares: Tensor
    """For each place."""


def padded(rows: Sequence[Sequence[int]]) -> Tensor:
    ids = np.full((len(rows), max(map(len, rows))), -1)
    for row, tokens in enumerate(rows):
        ids[row, : len(tokens)] = tokens
    return torch.from_numpy(ids)


def moved(tensors: Tensors, device: torch.device) -> Tensors:
    return tensors._make(tensor.to(device, non_blocking=True) for tensor in tensors)


def in_batches(examples: Sequence[Example], tokens: int) -> list[list[Example]]:
    batches: list[list[Example]] = [[]]
    for example in sorted((e for e in examples if e.places), key=lambda e: len(e.encoded.ids)):
        if (len(batches[-1]) + 1) * len(example.encoded.ids) > tokens:
            batches.append([])
        batches[-1].append(example)
    return batches


class Batcher:
    def __init__(
        self,
        subwords: Subwords,
        confusions: Confusions,
        extras: Sequence[str],
        planted_rate: Callable[[Confusion], float],
    ) -> None:
        self._subwords, self._confusions = subwords, confusions
        wrongs, rights, pairs = zip(*confusions.pairs(), strict=True)
        words = sorted({*wrongs, *rights})
        rows = {word: row for row, word in enumerate(words)}
        tokens = [word_pieces(subwords, word) for word in words]
        pieces = padded([*tokens, (0,) * MOST_PIECES_A_WORD])
        self._firsts, self._rests = pieces[:, 0], pieces[:, 1:]
        self._extras = torch.tensor([extras.index(w) + 1 if w in extras else 0 for w in words])
        # A form's pairs are in one run, which `_runs` finds by the first and their number.
        self._pairs = {pair: index for index, pair in enumerate(zip(wrongs, rights, strict=True))}
        self._runs = {
            form: (self._pairs[form, next(iter(rivals))], len(rivals))
            for form, rivals in confusions.rivals.items()
        }
        self._sides = np.array([[rows[word] for word in side] for side in (rights, wrongs)])
        rates = [[each.rate for each in pairs], list(map(planted_rate, pairs))]
        self._priors = np.log(rates, dtype=np.float32)
        self._is_preposition = np.array([each.rule == PREPOSITION for each in pairs])

    def example(self, corrected: Corrected, is_planted: bool, unmarked_share: float) -> Example:
        text, rivals = corrected.text, self._confusions.rivals
        encoded = self._subwords.sentence(text)
        answers: dict[tuple[int, int], str] = {}
        unclear = list(corrected.unclear)
        for start, end, right in corrected.corrections:
            if right.lower() in rivals.get(text[start:end].lower(), ()):
                answers.setdefault((start, end), right.lower())
                unclear += [(start + 1, end)] if end > start + 1 else []
            else:
                unclear.append((start, end))
        places: dict[tuple[bool, int], list[Choice]] = {}
        for start, end, _ in self._confusions.places(Tokens(text)):
            is_unclear = any(a <= start < b or a == b == start == end for a, b in unclear)
            if (start, end) in answers or not is_unclear:
                choice = Choice(text[start:end].lower(), answers.get((start, end)))
                places.setdefault((start == end, encoded.token_at(start)), []).append(choice)
        return Example(text, encoded, places, is_planted, unmarked_share)

    def batch(self, examples: Sequence[Example]) -> tuple[Batch, Targets]:
        ids = padded([example.encoded.ids for example in examples])
        places = sorted(
            (is_gap, row, token, choices)
            for row, example in enumerate(examples)
            for (is_gap, token), choices in example.places.items()
        )
        is_gap, rows, tokens, groups = zip(*places, strict=True)
        choices = list(chain.from_iterable(groups))
        firsts, counts = np.array([self._runs[choice.form] for choice in choices]).T
        shifts = firsts - (counts.cumsum() - counts)
        pairs = np.arange(counts.sum()) + shifts.repeat(counts)
        owners = np.arange(len(places)).repeat(list(map(len, groups))).repeat(counts)
        answers = [
            self._pairs[form, answer] - shift
            for (form, answer), shift in zip(choices, shifts.tolist(), strict=True)
            if answer is not None
        ]
        sides = self._sides[:, pairs]
        is_used = np.bincount(sides.ravel()) > 0
        used, columns = is_used.nonzero()[0], is_used.cumsum() - 1
        flat = torch.tensor(rows) * ids.shape[1] + torch.tensor(tokens)
        words = is_gap.count(False)
        batch = Batch(
            ids,
            flat[:words],
            flat[words:],
            self._firsts[used],
            self._rests[used],
            self._extras[used],
            *torch.from_numpy(np.vstack([owners, columns[sides]], dtype=np.int32)),
        )
        is_planted = np.array([examples[row].is_planted for row in rows], int)[owners]
        return batch, Targets(
            torch.from_numpy(self._priors[is_planted, pairs]),
            torch.from_numpy(self._priors[0, pairs]),
            torch.tensor(answers, dtype=torch.long),
            torch.from_numpy(self._is_preposition[pairs]),
            torch.tensor([float(examples[row].unmarked_share) for row in rows]),
        )


def weighed(odds: Tensor, priors: Tensor) -> Tensor:
    return (odds + priors).clamp(max=_HIGHEST_LOG_ODDS)


def tagging_loss(batch: Batch, targets: Targets, odds: Tensor) -> Tensor:
    """Summed over the places. Where errors go unmarked, no mark does not prove a word right."""
    odds, zeros = weighed(odds, targets.priors), torch.zeros_like(targets.unmarked_shares)
    against = zeros.index_add(0, batch.option_places, odds.exp())
    is_marked = zeros.index_fill(0, batch.option_places[targets.answers].long(), 1)
    unmarked = (1 - is_marked) * torch.log1p(targets.unmarked_shares * against)
    return torch.log1p(against).sum() - odds.index_select(0, targets.answers).sum() - unmarked.sum()


def exit_loss(batch: Batch, targets: Targets, odds: Tensor, early: Tensor) -> Tensor:
    """The exit learns what the whole network will say, which is easier than what is true."""
    weights = weighed(odds.detach(), targets.real_priors).exp()
    tokens = batch.place_tokens[batch.option_places]
    against = torch.zeros_like(early).index_add(0, tokens, weights)
    is_token = (batch.ids >= 0).flatten().float()
    doubts = against / (1 + against)
    return F.binary_cross_entropy_with_logits(early, doubts, is_token, reduction="sum")
