"""The third-party models, each pinned by version and hash."""

from __future__ import annotations

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str


class Source(Protocol):
    """A model that is downloaded once and turned into the form that wordfit loads."""

    @property
    def title(self) -> str: ...

    @property
    def folder(self) -> str:
        """Its name in the cache; it changes whenever the contents would."""

    @property
    def files(self) -> tuple[PinnedFile, ...]: ...

    def url(self, file: PinnedFile) -> str: ...

    def convert(self, downloads: Path, target: Path) -> None: ...


@dataclass(frozen=True)
class SpacyPipeline:
    title: str
    name: str
    size: int
    sha256: str

    @property
    def folder(self) -> str:
        return f"{self.name}-3.8.0"

    @property
    def files(self) -> tuple[PinnedFile, ...]:
        return (PinnedFile(f"spacy-model-{self.folder}-pyhd8ed1ab_0.conda", self.size, self.sha256),)

    def url(self, file: PinnedFile) -> str:
        from rattler import Channel

        channel = Channel(os.environ.get("WORDFIT_CONDA_CHANNEL", "conda-forge"))
        return f"{channel.base_url}noarch/{file.name}"

    def convert(self, downloads: Path, target: Path) -> None:
        from rattler.package_streaming import extract

        extract(downloads / self.files[0].name, downloads / "package")
        shutil.move(downloads / "package" / "site-packages" / self.name / self.folder, target)


@dataclass(frozen=True)
class HubEncoder:
    title: str
    repository: str
    revision: str
    files: tuple[PinnedFile, ...]
    outliers: dict[int, float]

    @property
    def folder(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-int8-1"

    def url(self, file: PinnedFile) -> str:
        hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
        return f"{hub}/{self.repository}/resolve/{self.revision}/{file.name}"

    def convert(self, downloads: Path, target: Path) -> None:
        from wordfit.models.encoder_export import export_encoder

        export_encoder(downloads, target, self.outliers)


ENGLISH_PARSER = SpacyPipeline(
    "the English parser",
    "en_core_web_md",
    30_413_130,
    "7f17980c348cfb26040533a7f94aa228740375c5645256b1861a52a546f14a6c",
)
ENGLISH_ENCODER = HubEncoder(
    "the English language model",
    "FacebookAI/roberta-base",
    "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    (
        PinnedFile(
            "model.safetensors",
            498_818_054,
            "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
        ),
        PinnedFile(
            "tokenizer.json",
            1_355_863,
            "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
        ),
    ),
    outliers={77: 8, 588: 8} | dict.fromkeys((82, 97, 240, 330, 453, 551), 2.5),
)

PARSERS = {"en": ENGLISH_PARSER}
ENCODERS = {"en": ENGLISH_ENCODER}
