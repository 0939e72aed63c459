"""Trains the heads that score a word's substitutes from the tagger's state of it."""

from __future__ import annotations

import math
import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training import substitute_data
from training.checkpoints import remembered
from training.paths import Paths, command_line, paths_from
from training.pools import pools
from wordfit.analyzers.hard_words.difficulty import HardWordFinder
from wordfit.models.download.sources import ENCODERS
from wordfit.models.language import Language
from wordfit.models.scorers.scorer import Slot
from wordfit.models.scorers.substitution import GAP, PEOPLE
from wordfit.models.scorers.tagger import word_pieces
from wordfit.models.tables import quantized, save_table

_GAPS, _WORDS = 24_000, 8000
_SENTENCES_A_POOL, _LONGEST_SENTENCE, _MOST_GAPS_A_SENTENCE = 20_000, 170, 5
_SLOTS_AT_ONCE = 500
_STATE, _WIDTH = 768, 512
_EPOCHS = {GAP: 7, PEOPLE: 4}
_BATCH, _LEARNING_RATE, _DROPOUT, _FIRST_KEPT = 256, 1e-3, 0.15, 0.7
# The masked model's order of its unlikely words matters too: most candidates are among them.
_TEMPERATURE = 2
_WEIGHT_OF_THE_SUM = 0.05
_WORD = re.compile(r"(?<![\w'-])[^\W\d_]{4,}(?![\w'-])")

Loss = Callable[[Tensor, Tensor], Tensor]
"""Of some examples' scores, and their numbers."""


class Head(nn.Module):
    def __init__(self, states: Tensor) -> None:
        super().__init__()
        self._mean, self._spread = states.mean(0), states.std(0)
        self.wide, self.out = nn.Linear(_STATE, _WIDTH), nn.Linear(_WIDTH, _STATE + 1, bias=False)
        self.kept = nn.Parameter(torch.full((_STATE,), _FIRST_KEPT))
        nn.init.zeros_(self.out.weight)

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        inputs = F.dropout((states - self._mean) / self._spread, _DROPOUT)
        outputs = self.out(F.relu(self.wide(inputs)))
        return outputs[:, :-1] + self.kept * states, outputs[:, -1]

    @torch.no_grad()
    def columns(self, name: str) -> dict[str, Any]:
        wide = self.wide.weight / self._spread
        bias = self.wide.bias - wide @ self._mean
        parts = {"wide": wide, "bias": bias, "out": self.out.weight, "kept": self.kept}
        return {
            column: values
            for part, tensor in parts.items()
            for column, values in quantized(f"{name}.{part}", tensor.detach().numpy()).items()
        }


def fit(states: Tensor, words: Tensor, loss: Loss, epochs: int) -> Head:
    """Each row of `words` ends with its bias."""
    head = Head(states)
    optimizer = torch.optim.AdamW(head.parameters(), _LEARNING_RATE, weight_decay=0.1, fused=True)
    steps = epochs * math.ceil(len(states) / _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _LEARNING_RATE, total_steps=steps)
    for _ in range(epochs):
        for numbers in torch.randperm(len(states)).tensor_split(steps // epochs):
            vectors, totals = head(states[numbers])
            scores = F.linear(vectors, words[:, :-1], words[:, -1])
            error = F.smooth_l1_loss(totals, scores.logsumexp(1))
            torch.autograd.backward(loss(scores, numbers) + _WEIGHT_OF_THE_SUM * error)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
    return head


def sampled(paths: Paths, language: Language) -> list[str]:
    chance, found = random.Random(0), pools(paths, language.code).values()
    texts = [t for pool in found for t in chance.sample(pool, min(len(pool), _SENTENCES_A_POOL))]
    return [text for text in chance.sample(texts, len(texts)) if len(text) <= _LONGEST_SENTENCE]


def hard_slots(language: Language, texts: Sequence[str], count: int) -> list[Slot]:
    """Only of sentences that have several, since each sentence costs a pass."""
    finder, slots = HardWordFinder(language, "a2"), list[Slot]()
    for text in texts:
        words = [m for m in _WORD.finditer(text) if m[0].islower() and finder.may_be_hard(m[0])]
        slots += [Slot(text, *m.span()) for m in words[:_MOST_GAPS_A_SENTENCE] if len(words) > 1]
        if len(slots) >= count:
            break
    return slots


def common_words(language: Language, texts: Sequence[str]) -> list[str]:
    """One for each of the commonest first pieces."""
    words = Counter(word for text in texts for word in text.split() if word.islower())
    pieces: Counter[int] = Counter()
    names: dict[int, str] = {}
    for word, count in words.most_common():
        if word.isalpha():
            pieces[piece := first_piece(language, word)] += count
            names.setdefault(piece, word)
    return [names[piece] for piece, _ in pieces.most_common(_WORDS)]


def first_piece(language: Language, word: str) -> int:
    return word_pieces(language.subwords, word)[0]


def _runs(slots: Sequence[Slot]) -> Iterator[Sequence[Slot]]:
    return (slots[first : first + _SLOTS_AT_ONCE] for first in range(0, len(slots), _SLOTS_AT_ONCE))


def states_of(language: Language, slots: Sequence[Slot]) -> Tensor:
    states = []
    for run in _runs(slots):
        tagged = language.tagger.read(slot.sentence for slot in run)
        states += [tagged[slot.sentence].state(slot)[:-1].copy() for slot in run]
    return torch.from_numpy(np.array(states))


def taught(paths: Paths, languages: Sequence[Language]) -> tuple[list[Slot], list[str], Tensor]:
    """Slots, words, and the masked model's score for each word in each slot."""
    samples = {language: sampled(paths, language) for language in languages}
    slots = [s for pair in samples.items() for s in hard_slots(*pair, _GAPS // len(languages))]
    language = languages[0]
    words = common_words(language, [text for texts in samples.values() for text in texts])
    pieces = [first_piece(language, word) for word in words]
    fits = (fit for run in _runs(slots) for fit in language.masked_model.read(run))
    return slots, words, torch.from_numpy(np.array([f.pieces[pieces].astype("e") for f in fits]))


def gap_loss(teacher: Tensor, scores: Tensor, numbers: Tensor) -> Tensor:
    own, other = ((s / _TEMPERATURE).log_softmax(1) for s in (scores, teacher[numbers].float()))
    return F.kl_div(own, other, log_target=True, reduction="batchmean") * _TEMPERATURE**2


def people_head(paths: Paths, language: Language, words: Sequence[str], vectors: Tensor) -> Head:
    sources = substitute_data.coinco, substitute_data.twsi, substitute_data.sws
    examples = [example for source in sources for example in source(paths)]
    columns = {first_piece(language, word): column for column, word in enumerate(words)}
    votes = np.zeros((len(examples), len(words)), np.float32)
    for row, example in zip(votes, examples, strict=True):
        for word, count in example.votes.items():
            if (column := columns.get(first_piece(language, word))) is not None:
                row[column] += count
    shares = F.normalize(torch.from_numpy(votes), p=1)
    states = states_of(language, [Slot(*example[:3]) for example in examples])
    return fit(states, vectors, lambda s, n: F.cross_entropy(s, shares[n]), _EPOCHS[PEOPLE])


def main() -> None:
    options = command_line(__doc__).parse_args()
    paths, source = paths_from(options), ENCODERS[options.language]
    # The languages that share an encoder share its heads.
    languages = [Language(code) for code, other in ENCODERS.items() if other == source]
    language = languages[0]
    torch.manual_seed(0)
    name = f"substitution-{language.code}"
    slots, words, teacher = remembered(paths, name, partial(taught, paths, languages))
    vectors = torch.from_numpy(language.tagger.first_pieces(words))
    heads = {
        GAP: fit(states_of(language, slots), vectors, partial(gap_loss, teacher), _EPOCHS[GAP])
    }
    if language.code == "en":
        heads[PEOPLE] = people_head(paths, language, words, vectors)
    columns = {
        key: array for name, head in heads.items() for key, array in head.columns(name).items()
    }
    save_table(source.heads_file, heads=list(heads), **columns)


if __name__ == "__main__":
    main()
