"""Where training and benchmark commands read and write."""

from __future__ import annotations

import argparse
from dataclasses import dataclass
from pathlib import Path

MODELS = Path(__file__).parent.parent / "models"
LABELS = Path(__file__).parent / "labels"


@dataclass(frozen=True)
class Paths:
    data: Path
    """Holds `open/` and `research-only/`."""
    work: Path
    """Intermediate results and checkpoints, which a later run reuses."""

    @property
    def open(self) -> Path:
        return self.data / "open"

    @property
    def research(self) -> Path:
        """For scoring only: nothing that ships is trained on it."""
        return self.data / "research-only"


def command_line(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, required=True, help="the data folder")
    parser.add_argument("--work", type=Path, default=Path("build/work"), help="for checkpoints")
    parser.add_argument("--language", default="en")
    return parser


def paths_from(arguments: argparse.Namespace) -> Paths:
    arguments.work.mkdir(parents=True, exist_ok=True)
    return Paths(arguments.data, arguments.work)
