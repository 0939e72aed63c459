"""Trains the network: long on planted errors, then briefly on learners' own."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from training.tagger.batches import exit_loss, moved, tagging_loss
from training.tagger.courses import Course, Lesson, lessons
from training.tagger.network import Network
from training.tagger.scoring import score


class Phase(NamedTuple):
    passes: Mapping[str, float]
    """How often each recipe's sentences come, beside the others'."""
    batch_tokens: int
    learning_rate: float
    cooling: float
    """The share of the phase, at its end, in which the rate runs down to 0."""


PHASES = {
    "main": Phase(
        {
            "pools": 0.25,
            "make-do": 2,
            "examples": 1.5,
            "drills": 2,
            "essays, planted": 1.2,
            "marked, planted": 1,
            "corpus, planted": 0.7,
        },
        batch_tokens=2000,
        learning_rate=5e-4,
        cooling=0.3,
    ),
    "last": Phase(
        {
            "pools": 0.02,
            "make-do": 1.2,
            "examples": 0.15,
            "drills": 3.5,
            "essays": 1,
            "marked": 1,
            "corpus": 0.2,
        },
        batch_tokens=2000,
        learning_rate=3e-4,
        cooling=0.8,
    ),
}
_LOSS_WEIGHTS = {"tagging": 1, "exit": 0.5}
_WARM_UP_STEPS = 15
_STEPS_BETWEEN_SAVES = 50


class Trainer:
    def __init__(self, network: Network, courses: Sequence[Course]) -> None:
        self._network, self._courses = network, courses
        self._device = network.words.device
        self._tuned = [each for each in network.parameters() if each.requires_grad]

    def train(self, phase: Phase, goal: float, saved: Path) -> None:
        """Goes on from the checkpoint, if there is one."""
        optimizer = torch.optim.AdamW(self._tuned, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
        done, steps, started = 0, 0, time.monotonic()
        if saved.exists():
            state = torch.load(saved, self._device)
            self._network.load_state_dict(state["network"])
            optimizer.load_state_dict(state["optimizer"])
            done = state["tokens"]
        # Each run has its own checkpoint, so a further run meets other sentences.
        stream, recent = self._lessons(phase, f"{saved.stem} {done}"), []
        while done < goal:
            lesson, steps = next(stream), steps + 1
            share = min(1, steps / _WARM_UP_STEPS, (1 - done / goal) / phase.cooling)
            optimizer.param_groups[0]["lr"] = phase.learning_rate * share
            recent.append(self._learn(lesson, phase.batch_tokens))
            torch.nn.utils.clip_grad_norm_(self._tuned, 1)
            optimizer.step()
            optimizer.zero_grad()
            done += int((lesson[0].ids >= 0).sum())
            if steps % _STEPS_BETWEEN_SAVES == 0 or done >= goal:
                state = {"network": self._network.state_dict(), "optimizer": optimizer.state_dict()}
                torch.save(state | {"tokens": done}, saved.with_suffix(".partial"))
                saved.with_suffix(".partial").replace(saved)
                means = zip(_LOSS_WEIGHTS, torch.stack(recent).mean(0).tolist(), strict=True)
                losses = ", ".join(f"{name} {mean:.3f}" for name, mean in means)
                print(f"{time.monotonic() - started:.0f} s, {done:,} tokens: {losses}", flush=True)
                recent.clear()

    def _lessons(self, phase: Phase, seed: str) -> Iterator[Lesson]:
        is_gpu = self._device.type == "cuda"
        return lessons(self._courses, phase.passes, phase.batch_tokens, seed, is_gpu)

    def _learn(self, lesson: Lesson, batch_tokens: int) -> Tensor:
        """Gives each loss, for one error."""
        batch, targets = moved(lesson[0], self._device), moved(lesson[1], self._device)
        odds, early = self._network(batch)
        sums = tagging_loss(batch, targets, odds), exit_loss(batch, targets, odds, early)
        total = sum(w * loss for w, loss in zip(_LOSS_WEIGHTS.values(), sums, strict=True))
        torch.autograd.backward(total / batch_tokens)
        return torch.stack(sums).detach() / max(1, len(targets.answers))

    def print_scores(self) -> None:
        for course in self._courses:
            for name, batches in course.held_out.items():
                print(course.code, name, score(self._network, batches), flush=True)
