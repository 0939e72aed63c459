"""Dutch inflection, for the verbs of the catalogue."""

from __future__ import annotations

from pathlib import Path

from wordfit.models.form_table import FormTable

_TAGS = {"v": ("present 1s", "present 3s", "past singular", "past plural", "participle")}


class Dutch(FormTable):
    def __init__(self, folder: Path) -> None:
        lines = (folder / "forms.txt").read_text(encoding="utf-8").splitlines()
        super().__init__(folder, _TAGS, [line for line in lines if not line.startswith("#")])
