"""The third-party models, each pinned by version and hash."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Protocol

from wordfit.models.download import mirrors

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MODELS = Path(__file__).parent.parent
_SPACY_VERSION, _CONDA_BUILD = "3.8.0", "pyhd8ed1ab_0"
_EXPORT_VERSION = 4
"""Raise it whenever an encoder's `convert` would write something else."""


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

    def token(self) -> str:
        """What to show the host of `url`, if anything."""

    def convert(self, downloads: Path, target: Path) -> None:
        """Fills the empty folder `target`."""


@dataclass(frozen=True)
class SpacyPipeline:
    title: str
    name: str
    size: int
    sha256: str

    @property
    def folder(self) -> str:
        return f"{self.name}-{_SPACY_VERSION}"

    @property
    def files(self) -> tuple[PinnedFile, ...]:
        name = f"spacy-model-{self.folder}-{_CONDA_BUILD}.conda"
        return (PinnedFile(name, self.size, self.sha256),)

    def url(self, file: PinnedFile) -> str:
        if channel := mirrors.mirror("WORDFIT_CONDA_CHANNEL"):
            return f"{channel}/noarch/{file.name}"
        from packageurl.contrib.purl2url import get_download_url

        package = f"pkg:conda/spacy-model-{self.name}@{_SPACY_VERSION}"
        qualifiers = f"build={_CONDA_BUILD}&channel=conda-forge&subdir=noarch&type=conda"
        return str(get_download_url(f"{package}?{qualifiers}"))  # type: ignore[no-untyped-call]

    def token(self) -> str:
        return ""

    def convert(self, downloads: Path, target: Path) -> None:
        from conda_package_streaming.package_streaming import stream_conda_component

        model = PurePosixPath("site-packages", self.name, self.folder)
        with (downloads / self.files[0].name).open("rb") as package:
            for archive, member in stream_conda_component(package.name, package):
                if member.isfile() and PurePosixPath(member.name).is_relative_to(model):
                    path = target / PurePosixPath(member.name).relative_to(model)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    path.write_bytes(archive.extractfile(member).read())


@dataclass(frozen=True)
class HubEncoder:
    title: str
    repository: str
    revision: str
    files: tuple[PinnedFile, ...]
    outliers: dict[int, float]
    deltas: str
    """The table, in `models/`, of what makes a tagger of it."""
    substitution_heads: str
    """And of the heads that read the tagger's states."""
    kept_tokens: str | None = None
    """The table, in `models/`, of the only tokens that are kept."""

    @cached_property
    def folder(self) -> str:
        name = f"{self.repository.split('/')[1]}-{self.revision[:8]}-int8-{_EXPORT_VERSION}"
        return f"{name}-{zlib.crc32((_MODELS / self.deltas).read_bytes()):08x}"

    @property
    def heads_file(self) -> Path:
        return _MODELS / self.substitution_heads

    def url(self, file: PinnedFile) -> str:
        hub = mirrors.mirror("HF_ENDPOINT") or "https://huggingface.co"
        return f"{hub}/{self.repository}/resolve/{self.revision}/{file.name}"

    def token(self) -> str:
        return mirrors.hub_token()

    def kept(self) -> NDArray[np.intp] | None:
        from wordfit.models.tables import load_table

        table = self.kept_tokens
        return None if table is None else load_table(_MODELS / table)["is_kept"].nonzero()[0]

    def convert(self, downloads: Path, target: Path) -> None:
        from wordfit.models.download.encoder_export import export_encoder
        from wordfit.models.tables import load_table

        deltas = load_table(_MODELS / self.deltas)
        export_encoder(downloads, target, self.outliers, self.kept(), deltas)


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
    deltas="en/trained/tagger.npz",
    substitution_heads="en/trained/substitution.npz",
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
    deltas="multilingual-tagger.npz",
    substitution_heads="multilingual-substitution.npz",
    kept_tokens="multilingual-tokens.npz",
)

PARSERS = {"en": ENGLISH_PARSER, "es": SPANISH_PARSER, "nl": DUTCH_PARSER}
ENCODERS = {"en": ENGLISH_ENCODER, "es": MULTILINGUAL_ENCODER, "nl": MULTILINGUAL_ENCODER}
