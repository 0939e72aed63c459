"""Trains the tagger. It goes on from its checkpoint, so it may be stopped at any time."""

from __future__ import annotations

import gc
from copy import deepcopy
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor

from training.paths import MODELS, command_line, paths_from
from training.tagger.courses import Course
from training.tagger.deltas import load_deltas, save_deltas
from training.tagger.network import Network
from training.tagger.phases import PHASES, Trainer
from wordfit.models.download.encoder_export import WORDS, save_subwords
from wordfit.models.download.sources import ENCODERS, HubEncoder
from wordfit.models.language import Language
from wordfit.models.scorers.subwords import Subwords


def checkpoint(source: HubEncoder, subwords_folder: Path) -> dict[str, Tensor]:
    """With only the tokens that are kept. It also saves those."""
    weights, _ = (
        Path(hf_hub_download(source.repository, file.name, revision=source.revision))
        for file in source.files
    )
    base, kept = load_file(weights), source.kept()
    subwords_folder.mkdir(exist_ok=True)
    save_subwords(weights.parent, subwords_folder, base[WORDS].numpy(), kept)
    if kept is not None:
        base |= {name: base[name][kept] for name in (WORDS, "lm_head.bias")}
    return base


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument(
        "--main", type=float, required=True, help="millions of tokens in that phase"
    )
    parser.add_argument("--last", type=float, required=True, help="and in the last one")
    parser.add_argument("--further", action="store_true", help="start from the shipped deltas")
    parser.add_argument("--average", action="store_true", help="end half way from the start")
    options = parser.parse_args()
    paths, source = paths_from(options), ENCODERS[options.language]
    # The languages that share an encoder share its tagger.
    languages = [Language(code) for code, other in ENCODERS.items() if other == source]
    extras = sorted({"", *(word for each in languages for word in each.prepositions.notes)})
    folder = paths.work / f"subwords-{languages[0].code}"
    base = checkpoint(source, folder)
    network = Network(base, len(extras))
    if options.further:
        load_deltas(network, MODELS / source.deltas)
    start = deepcopy(network.state_dict())
    courses = [Course(paths, each, Subwords(folder), extras) for each in languages]
    # The collector would walk every parsed sentence again and again.
    gc.freeze()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    torch.backends.cuda.matmul.allow_tf32 = True
    trainer = Trainer(network.to(device), courses)
    for name, phase in PHASES.items():
        millions = getattr(options, name)
        run = f"{name}-further-{millions:g}" if options.further else name
        saved = paths.work / f"tagger-{languages[0].code}-{run}.pt"
        trainer.train(phase, millions * 1e6, saved)
        trainer.print_scores()
    if options.average:
        end = network.cpu().state_dict()
        network.load_state_dict({name: (start[name] + end[name]) / 2 for name in start})
    save_deltas(network, extras, MODELS / source.deltas)


if __name__ == "__main__":
    main()
