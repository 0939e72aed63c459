"""What the server knows of an open document."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types
from pygls.uris import to_fs_path

from wordfit.findings import Finding
from wordfit.server.text import Text
from wordfit.settings import Settings


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One version of a document, with the findings that are known to stand in it."""

    text: Text
    version: int
    findings: list[Finding] = field(default_factory=list)

    def replaced(self, start: int, end: int, new: str) -> Snapshot:
        """Findings move with their words, so hovers and fixes need not wait for the next check."""
        shift = len(new) - (end - start)
        findings = [finding for finding in self.findings if finding.end < start] + [
            replace(finding, start=finding.start + shift, end=finding.end + shift)
            for finding in self.findings
            if finding.start > end
        ]
        return Snapshot(self.text.replaced(start, end, new), self.version, findings)

    def findings_in(self, start: int, end: int) -> list[Finding]:
        """A cursor at either edge of a word counts as on it."""
        return [each for each in self.findings if each.start <= end and start <= each.end]


@dataclass(eq=False)
class Document:
    """Changed only on the event loop. Workers are given its snapshot."""

    uri: str
    language_id: str
    snapshot: Snapshot
    focus: int = 0
    """The offset of the last edit, where a check begins."""
    markup: str | None = None
    """None unless the document is being checked."""
    settings: Settings = field(default_factory=Settings)
    """The last ones that held no mistake."""

    @property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @property
    def scheme(self) -> str:
        return self.uri.partition(":")[0].lower()

    @property
    def name(self) -> str:
        return unquote(self.uri.partition("#")[0].partition("?")[0].rpartition("/")[2])

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        snapshot = replace(self.snapshot, version=version)
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self.focus, end = snapshot.text.span(change.range)
                snapshot = snapshot.replaced(self.focus, end, change.text)
            else:
                snapshot = Snapshot(Text.of(change.text, snapshot.text.encoding), version)
        self.snapshot = snapshot


def path_of(uri: str) -> Path | None:
    """None for other schemes, and for Neovim's unnamed buffer, which is a bare `file://`."""
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path else None
