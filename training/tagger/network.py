"""RoBERTa with low-rank deltas, and the heads that read its states."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from wordfit.models.download.transformer import HEADS, LAYERS, LOWER_LAYERS

RANK = 32
EXIT_SHIFT = -4
"""Most words are right, so the exit starts from these log odds."""
PARTS = {
    "attend": tuple(f"attention.self.{part}" for part in ("query", "key", "value")),
    "mix": ("attention.output.dense",),
    "widen": ("intermediate.dense",),
    "narrow": ("output.dense",),
}
"""The checkpoint's matrices that each delta covers."""
NORMS = {"mix_norm": "attention.output.LayerNorm", "narrow_norm": "output.LayerNorm"}
_WIDTH, _EXIT_WIDTH = 768, 128
_PADDING = 1
_FIRST_KEEP_BONUS = 2.0
# Without the instructions for it, bfloat16 is far slower than float32.
_HAS_BFLOAT16 = torch.cuda.is_available() or torch.cpu.get_capabilities().get("avx512_bf16")
_PRECISION = torch.bfloat16 if _HAS_BFLOAT16 else torch.float32


class Batch(NamedTuple):
    ids: Tensor
    """Sentences by tokens, padded with -1."""
    word_tokens: Tensor
    """For each place that is a word: its token's index in the flat batch."""
    gap_tokens: Tensor
    """The same for the gap before a token. These places come after the words."""
    word_firsts: Tensor
    """For each distinct word of the batch: its first token."""
    word_rests: Tensor
    """Its other tokens, padded with -1."""
    word_extras: Tensor
    """Its row among the words that have a vector of their own, or 0."""
    option_places: Tensor
    option_words: Tensor
    option_owns: Tensor
    """The word as written, which the option would replace."""

    @property
    def place_tokens(self) -> Tensor:
        return torch.cat([self.word_tokens, self.gap_tokens])


class Adapted(nn.Module):
    """A frozen layer plus a delta."""

    weight: Tensor

    def __init__(self, weight: Tensor, bias: Tensor) -> None:
        super().__init__()
        outputs, inputs = weight.shape
        self.register_buffer("weight", weight.to(_PRECISION), persistent=False)
        self.down = nn.Parameter(torch.randn(RANK, inputs) / math.sqrt(inputs))
        self.up = nn.Parameter(torch.zeros(outputs, RANK))
        self.bias = nn.Parameter(bias.clone())

    def forward(self, rows: Tensor) -> Tensor:
        flat, bias, down, up = (
            each.to(_PRECISION) for each in (rows.flatten(0, 1), self.bias, self.down, self.up)
        )
        total = F.linear(flat, self.weight, bias).addmm_(F.linear(flat, down), up.T)
        return total.unflatten(0, rows.shape[:2])


def _norm(base: Mapping[str, Tensor], name: str) -> nn.LayerNorm:
    norm = nn.LayerNorm(_WIDTH)
    norm.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return norm


class Layer(nn.Module):
    def __init__(self, base: Mapping[str, Tensor], name: str) -> None:
        super().__init__()

        def joined(parts: Sequence[str], kind: str) -> Tensor:
            return torch.cat([base[f"{name}.{part}.{kind}"] for part in parts])

        self.attend, self.mix, self.widen, self.narrow = (
            Adapted(joined(parts, "weight"), joined(parts, "bias")) for parts in PARTS.values()
        )
        self.mix_norm, self.narrow_norm = (_norm(base, f"{name}.{n}") for n in NORMS.values())

    def forward(self, hidden: Tensor, padding: Tensor) -> Tensor:
        parts = self.attend(hidden).unflatten(-1, (3, HEADS, -1)).unbind(2)
        queries, keys, values = (part.transpose(1, 2) for part in parts)
        # PyTorch's own attention is slower on sentences this short.
        mixed = (queries @ keys.mT / math.sqrt(_WIDTH // HEADS) + padding).softmax(-1) @ values
        hidden = self.mix_norm(hidden + self.mix(mixed.transpose(1, 2).flatten(2)))
        return self.narrow_norm(hidden + self.narrow(F.gelu(self.widen(hidden))))


class Head(nn.Module):
    """The masked model's own head. It also gives a bonus for leaving the text as it is."""

    def __init__(self, base: Mapping[str, Tensor], inputs: int) -> None:
        super().__init__()
        self.dense = nn.Linear(inputs * _WIDTH, _WIDTH)
        weight = F.pad(base["lm_head.dense.weight"], ((inputs - 1) * _WIDTH, 0))
        self.dense.load_state_dict({"weight": weight, "bias": base["lm_head.dense.bias"]})
        self.norm = _norm(base, "lm_head.layer_norm")
        self.keep = nn.Linear(_WIDTH, 1)
        nn.init.zeros_(self.keep.weight)
        nn.init.constant_(self.keep.bias, _FIRST_KEEP_BONUS)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        state = self.norm(F.gelu(self.dense(rows)))
        return state, self.keep(state)[:, 0]


class Perceptron(nn.Module):
    def __init__(self, inputs: int, width: int, outputs: int) -> None:
        super().__init__()
        self.wide, self.out = nn.Linear(inputs, width), nn.Linear(width, outputs)

    def forward(self, rows: Tensor) -> Tensor:
        return self.out(F.gelu(self.wide(rows)))


class Network(nn.Module):
    words: Tensor
    word_bias: Tensor
    positions: Tensor

    def __init__(self, base: Mapping[str, Tensor], extras: int) -> None:
        super().__init__()
        embeddings = {
            kind: base[f"roberta.embeddings.{kind}_embeddings.weight"]
            for kind in ("word", "position", "token_type")
        }
        # RoBERTa's positions start at 2.
        positions = embeddings["position"][2:] + embeddings["token_type"]
        frozen = {"words": embeddings["word"], "positions": positions}
        for name, tensor in (frozen | {"word_bias": base["lm_head.bias"]}).items():
            self.register_buffer(name, tensor, persistent=False)
        self.input_norm = _norm(base, "roberta.embeddings.LayerNorm").requires_grad_(False)
        self.layers = nn.ModuleList(
            Layer(base, f"roberta.encoder.layer.{number}") for number in range(LAYERS)
        )
        self.word_head, self.gap_head = Head(base, 1), Head(base, 2)
        self.exit = Perceptron(_WIDTH, _EXIT_WIDTH, 1)
        # A word's vector ends with its bias.
        self.rest_scale = nn.Parameter(torch.full((_WIDTH + 1,), 0.2))
        self.several = nn.Parameter(torch.zeros(_WIDTH + 1))
        self.extras = nn.Embedding(extras + 1, _WIDTH + 1, padding_idx=0)
        nn.init.zeros_(self.extras.weight)

    def _states(self, ids: Tensor) -> tuple[Tensor, Tensor]:
        """Half way and at the end, a row for each token."""
        hidden = self.words[ids.where(ids >= 0, _PADDING)] + self.positions[: ids.shape[1]]
        hidden = self.input_norm(hidden)
        padding = torch.where(ids >= 0, 0.0, -1e4).to(_PRECISION)[:, None, None]
        for layer in self.layers[:LOWER_LAYERS]:
            hidden = layer(hidden, padding)
        middle = hidden
        for layer in self.layers[LOWER_LAYERS:]:
            hidden = layer(hidden, padding)
        return middle.flatten(0, 1), hidden.flatten(0, 1)

    def _vectors(self, batch: Batch) -> Tensor:
        def rows(ids: Tensor) -> Tensor:
            return torch.cat([self.words[ids], self.word_bias[ids, None]], -1)

        is_rest = (batch.word_rests >= 0)[..., None]
        rests = (rows(batch.word_rests) * is_rest).sum(1) / is_rest.sum(1).clamp(min=1)
        rests = rests * self.rest_scale + self.several * is_rest[:, 0]
        return rows(batch.word_firsts) + rests + self.extras(batch.word_extras)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Each option's log odds against the text; and each token's, half way."""
        middle, hidden = self._states(batch.ids)
        gaps = batch.gap_tokens
        word_states, word_keeps = self.word_head(hidden.index_select(0, batch.word_tokens))
        sides = hidden.index_select(0, gaps - 1), hidden.index_select(0, gaps)
        gap_states, gap_keeps = self.gap_head(torch.cat(sides, 1))
        states, keeps = torch.cat([word_states, gap_states]), torch.cat([word_keeps, gap_keeps])
        vectors, places = self._vectors(batch), batch.option_places
        scores = F.linear(states, vectors[:, :-1], vectors[:, -1]).flatten()
        rival, own = (
            scores.index_select(0, places * len(vectors) + words)
            for words in (batch.option_words, batch.option_owns)
        )
        odds = rival - own - keeps.index_select(0, places)
        return odds, self.exit(middle)[:, 0] + EXIT_SHIFT
