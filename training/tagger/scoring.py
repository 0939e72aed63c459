"""How the tagger does on held-out sentences, while it trains."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from training.tagger.batches import Targets, moved, tagging_loss, weighed
from training.tagger.network import Batch, Network

_SURE = 0.5
_COUNTS = (100, 200, 400, 800)
_LEAST_DOUBTS = (0.02, 0.05, 0.1, 0.2)


@torch.no_grad()
def score(network: Network, batches: Sequence[tuple[Batch, Targets]]) -> str:
    """The loss; how many of the surest fixes are the annotator's; and what an early exit costs."""
    total, fixes, sentences = 0.0, [], []
    for batch, targets in batches:
        batch, targets = moved(batch, network.words.device), moved(targets, network.words.device)
        odds, early = network(batch)
        total += float(tagging_loss(batch, targets, odds))
        weights, places = weighed(odds, targets.priors).exp(), batch.option_places.long()
        zeros = torch.zeros_like(targets.unmarked_shares)
        chances = weights / (1 + zeros.index_add(0, places, weights)[places])
        is_best = chances == zeros.scatter_reduce(0, places, chances, "amax")[places]
        is_token = batch.ids >= 0
        doubts = (early.sigmoid().view_as(is_token) * is_token).amax(1)
        is_right = torch.zeros_like(chances).index_fill(0, targets.answers, 1)
        own_doubts = doubts[batch.place_tokens[places] // is_token.shape[1]]
        fixes.append(
            torch.stack([chances, is_right, targets.is_preposition, own_doubts])[:, is_best]
        )
        sentences.append(torch.stack([doubts, is_token.sum(1)]))
    found = torch.cat(fixes, 1).cpu()
    chances, is_right, is_preposition, own_doubts = found[:, found[0].argsort(descending=True)]
    doubts, lengths = torch.cat(sentences, 1).cpu()
    report = f"loss {total:.0f}, {int((chances >= _SURE).sum())} sure"
    for name, kind in ("prepositions", 1), ("words", 0):
        right = is_right[is_preposition == kind]
        report += f"; {name} " + " ".join(f"{right[:n].sum():.0f}/{n}" for n in _COUNTS)
    kept = own_doubts[(chances >= _SURE) & (is_right > 0)]
    return f"{report}; exit keeps fixes/tokens " + " ".join(
        f"{(kept >= least).float().mean():.2f}/{lengths[doubts >= least].sum() / lengths.sum():.2f}"
        for least in _LEAST_DOUBTS
    )
