"""Trains the BiLSTM that predicts a word from the words on both sides of it."""

from __future__ import annotations

import random
import time
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import onnx
import torch
from sklearn.decomposition import PCA

from training.paths import command_line, paths_from
from training.pools import pools
from training.vectors import WordVectors, unit
from wordfit.models.language import Language
from wordfit.models.scorers.bilstm import EDGE, NAME, NUMBER, UNKNOWN, Vocabulary
from wordfit.models.scorers.graph import GraphBuilder
from wordfit.models.tables import Floats, quantize_rows, save_table
from wordfit.models.words import TOKEN

WIDTH, STATE, MIXER = 128, 192, 384
VOCABULARY = {"en": 32_000, "es": 20_000, "nl": 16_000}
EPOCHS = 3
BATCH_TOKENS = 3000
NEGATIVES = 1024
LONGEST = 60


class Network(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, vectors: Floats, shares: Floats) -> None:
        super().__init__()
        self.vectors = torch.nn.Parameter(torch.tensor(vectors))
        self.bias = torch.nn.Parameter(torch.tensor(np.log(shares)))
        self.lstm = torch.nn.LSTM(WIDTH, STATE, bidirectional=True)
        self.mixer = torch.nn.Linear(2 * STATE, MIXER)
        self.output = torch.nn.Linear(MIXER, WIDTH)
        self.noise = torch.tensor(shares**0.75 / (shares**0.75).sum())
        # The commonest words would take most of the work and teach little.
        self.predicted = torch.tensor(np.minimum(1, (2e-3 / shares)))

    def loss(self, ids: torch.Tensor) -> torch.Tensor:
        """A sampled softmax, with a pull that keeps its logits near log probabilities."""
        time_step, column = torch.nonzero(torch.bernoulli(self.predicted[ids[1:-1]])).T
        targets = ids[time_step + 1, column]
        negatives = torch.multinomial(self.noise, NEGATIVES, replacement=True)
        everything = torch.cat([ids.ravel(), targets, negatives])
        inputs, right, wrong = torch.nn.functional.embedding(everything, self.vectors).split(
            [ids.numel(), len(targets), NEGATIVES]
        )
        with torch.autocast("cpu", torch.bfloat16):
            forward, backward = self.lstm(inputs.view(*ids.shape, WIDTH))[0].chunk(2, dim=2)
            sides = torch.cat([forward[time_step, column], backward[time_step + 2, column]], dim=1)
            context = self.output(self.mixer(sides).relu())
            others = context @ wrong.T
        offset = self.bias + self.predicted.log()
        own = (context.float() * right).sum(dim=1) + offset[targets]
        others = others + (offset[negatives] - (self.noise[negatives] * NEGATIVES).log())
        others = others.masked_fill(negatives == targets[:, None], -1e4)
        total = torch.logaddexp(own, others.logsumexp(dim=1))
        return (total - own + 0.05 * total**2).mean()


def batches(sentences: list[list[int]], seed: int) -> list[list[list[int]]]:
    """Sentences of one length go together, so nothing is padded."""
    shuffler = random.Random(seed)
    by_length = defaultdict(list)
    for sentence in shuffler.sample(sentences, len(sentences)):
        by_length[len(sentence)].append(sentence)
    groups = [
        group[first : first + BATCH_TOKENS // length]
        for length, group in by_length.items()
        for first in range(0, len(group), BATCH_TOKENS // length)
    ]
    return shuffler.sample(groups, len(groups))


def train(network: Network, sentences: list[list[int]], checkpoint: Path) -> None:
    steps = [batch for epoch in range(EPOCHS) for batch in batches(sentences, epoch)]
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    done, started = 0, time.monotonic()
    if checkpoint.exists():
        done, weights, state = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(state)
    for step in range(done, len(steps)):
        optimizer.param_groups[0]["lr"] = 5e-3 * min((step + 1) / 100, 1 - step / len(steps))
        loss = network.loss(torch.tensor(steps[step]).T)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        if step % 500 == 100 or step == len(steps) - 1:
            print(f"{step}/{len(steps)} loss {loss.item():.2f} {time.monotonic() - started:.0f} s")
            torch.save((step + 1, network.state_dict(), optimizer.state_dict()), checkpoint)


def export(network: Network, words: list[str], folder: Path) -> None:
    weights = {name: value.numpy() for name, value in network.state_dict().items()}
    graph = GraphBuilder()

    def stored_small(array: Floats) -> str:
        return graph.op("Cast", array.astype(np.float16), to=onnx.TensorProto.FLOAT)

    def gates(name: str) -> Floats:
        # PyTorch orders them input, forget, cell, output; ONNX input, output, forget, cell.
        sides = np.stack([weights[f"lstm.{name}_l0"], weights[f"lstm.{name}_l0_reverse"]])
        parts = np.split(sides, 4, axis=1)
        return np.concatenate([parts[gate] for gate in (0, 3, 1, 2)], axis=1)

    def linear(rows: str, name: str) -> str:
        weight = stored_small(weights[f"{name}.weight"])
        return graph.op("Gemm", rows, weight, weights[f"{name}.bias"], transB=1)

    states = graph.op(
        "LSTM",
        "words",
        stored_small(gates("weight_ih")),
        stored_small(gates("weight_hh")),
        np.concatenate([gates("bias_ih"), gates("bias_hh")], axis=1),
        "lengths",
        direction="bidirectional",
        hidden_size=STATE,
    )
    sides = [graph.op("GatherND", states, side) for side in ("before", "after")]
    mixed = graph.op("Relu", linear(graph.op("Concat", *sides, axis=1), "mixer"))
    inputs = {"words": np.float32, "lengths": np.int32, "before": np.int64, "after": np.int64}
    onnx.save_model(graph.model(inputs, linear(mixed, "output")), folder / "bilstm.onnx")
    vectors, scales = quantize_rows(weights["vectors"])
    save_table(
        folder / "bilstm-words.npz",
        words=words,
        vectors=vectors,
        scales=scales,
        bias=weights["bias"],
    )


def main() -> None:
    options = command_line(__doc__).parse_args()
    paths, language = paths_from(options), options.language
    torch.manual_seed(0)
    texts = pools(paths, language)
    texts["pool-oanc-biomed"] = texts["pool-oanc-biomed"][::6]
    tokenized = [TOKEN.findall(sentence) for pool in texts.values() for sentence in pool]
    counts = Counter(
        t for tokens in tokenized for t in tokens if t == t.lower() and not t.isdigit()
    )
    if language == "en":
        counts["i"] += len(tokenized)
    words = [EDGE, UNKNOWN, NAME, NUMBER, *dict(counts.most_common(VOCABULARY[language]))]
    ids = {word: row for row, word in enumerate(words)}
    vocabulary = Vocabulary(ids, Language(language).facts.writes_compounds_closed)
    sentences = [
        [ids[EDGE], *map(vocabulary.id, tokens), ids[EDGE]]
        for tokens in tokenized
        if 2 < len(tokens) <= LONGEST
    ]
    seen = np.bincount([i for sentence in sentences for i in sentence[1:-1]], minlength=len(words))
    shares = ((seen + 1) / seen.sum()).astype(np.float32)
    start = unit(PCA(WIDTH, random_state=0).fit_transform(WordVectors(language)(words)))
    start = 3 * start + np.random.default_rng(0).normal(0, 0.02, start.shape).astype(np.float32)
    network = Network(start, shares)
    train(network, sentences, paths.work / f"bilstm-{language}.pt")
    export(network, words, Language(language).trained)


if __name__ == "__main__":
    main()
