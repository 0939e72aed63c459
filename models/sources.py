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
        return (
            PinnedFile(f"spacy-model-{self.folder}-pyhd8ed1ab_0.conda", self.size, self.sha256),
        )

    def url(self, file: PinnedFile) -> str:
        from rattler import Channel

        channel = Channel(os.environ.get("WORDFIT_CONDA_CHANNEL") or "conda-forge")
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
    kept_tokens: str | None = None
    """The table, beside this file, of the only tokens that are kept."""

    @property
    def folder(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-int8-1"

    def url(self, file: PinnedFile) -> str:
        hub = (os.environ.get("HF_ENDPOINT") or "https://huggingface.co").rstrip("/")
        return f"{hub}/{self.repository}/resolve/{self.revision}/{file.name}"

    def convert(self, downloads: Path, target: Path) -> None:
        import numpy as np

        from wordfit.models.encoder_export import export_encoder
        from wordfit.models.tables import load_table

        kept = None
        if self.kept_tokens is not None:
            kept = np.flatnonzero(load_table(Path(__file__).parent / self.kept_tokens)["is_kept"])
        export_encoder(downloads, target, self.outliers, kept)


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

SPANISH_PARSER = SpacyPipeline(
    "the Spanish parser",
    "es_core_news_md",
    36_683_496,
    "d9326356f53a8dc9c140d7475989ccf737dc1e66748ad22fe51ea8f64fa26037",
)
DUTCH_PARSER = SpacyPipeline(
    "the Dutch parser",
    "nl_core_news_md",
    37_173_374,
    "9294de0e292e9519d617381f803e26b7714388bd59ec19dcdb858833814f21d7",
)
MULTILINGUAL_ENCODER = HubEncoder(
    "the Spanish and Dutch language model",
    "FacebookAI/xlm-roberta-base",
    "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    (
        PinnedFile(
            "model.safetensors",
            1_115_567_652,
            "6fd4797bc397c3b8b55d6bb5740366b57e6a3ce91c04c77f22aafc0c128e6feb",
        ),
        PinnedFile(
            "tokenizer.json",
            9_096_718,
            "a898ea75433890f6610f4e470b8ebeb0c21dce5c8dd61f892eb09eb5919d2e2c",
        ),
    ),
    outliers={588: 12} | dict.fromkeys((145, 184, 239, 259, 306, 459, 741), 2.0),
    kept_tokens="multilingual-tokens.npz",
)

PARSERS = {"en": ENGLISH_PARSER, "es": SPANISH_PARSER, "nl": DUTCH_PARSER}
ENCODERS = {"en": ENGLISH_ENCODER, "es": MULTILINGUAL_ENCODER, "nl": MULTILINGUAL_ENCODER}
