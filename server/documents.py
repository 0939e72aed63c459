"""What the server knows of an open document."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from lsprotocol import types

from wordfit.edited_text import EditedText
from wordfit.errors import WordfitError
from wordfit.findings import Finding, FindingsByParagraph
from wordfit.server.diagnostics import DiagnosticsWriter
from wordfit.server.text import Text
from wordfit.server.uris import path_of
from wordfit.settings import Settings
from wordfit.settings.work_trees import in_work_tree


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One version of a document, with the findings that its own check has made so far."""

    text: Text
    version: int
    by_paragraph: FindingsByParagraph = field(default_factory=FindingsByParagraph)
    is_complete: bool = False

    @cached_property
    def findings(self) -> list[Finding]:
        return self.by_paragraph.joined()

    def finding(self, fingerprint: str) -> Finding:
        for each in self.findings:
            if each.fingerprint == fingerprint:
                return each
        raise WordfitError("That finding is no longer there.")

    def findings_in(self, start: int, end: int) -> list[Finding]:
        """A cursor at either edge of a word counts as on it. Those with a fix come first."""
        found = (each for each in self.findings if each.start <= end and start <= each.end)
        return sorted(found, key=lambda each: not each.suggestions)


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
    """The last ones that held no mistake, if `has_settings`."""
    has_settings: bool = False
    overrides: list[str] = field(default_factory=list)
    """A sentence on each of the editor's settings that the project overrides."""
    notice: str = ""
    """What its last check said of the text as a whole."""
    saved_version: int | None = None
    """A version that was seen to be the same as the file."""
    edited: EditedText = field(default_factory=EditedText)
    diagnostics: DiagnosticsWriter = field(default_factory=DiagnosticsWriter)
    _checked: asyncio.Event = field(default_factory=asyncio.Event)
    _replaced: asyncio.Event = field(default_factory=asyncio.Event)

    @cached_property
    def path(self) -> Path | None:
        """Where it is, as far as settings go."""
        path = path_of(self.uri)
        return path and in_work_tree(path)

    @property
    def scheme(self) -> str:
        return self.uri.partition(":")[0].lower()

    @property
    def name(self) -> str:
        return unquote(self.uri.partition("#")[0].partition("?")[0].rpartition("/")[2])

    @property
    def notes(self) -> list[str]:
        return [*self.overrides, *filter(None, [self.notice])]

    @property
    def flags_hard_words(self) -> bool:
        return "complex-word" in self.settings.rules

    def change(self, changes: Iterable[types.TextDocumentContentChangeEvent], version: int) -> None:
        text = self.snapshot.text
        for change in changes:
            if isinstance(change, types.TextDocumentContentChangePartial):
                self.focus, end = text.span(change.range)
                text = text.replaced(self.focus, end, change.text)
            else:
                text = Text.of(change.text, text.encoding)
        self._replace_snapshot(Snapshot(text, version))
        self._checked = asyncio.Event()

    def set_findings(self, findings: FindingsByParagraph, *, is_complete: bool = True) -> None:
        self._replace_snapshot(
            replace(self.snapshot, by_paragraph=findings, is_complete=is_complete)
        )

    def _replace_snapshot(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self._replaced.set()
        self._replaced.clear()
        self.release_requests()

    def release_requests(self) -> None:
        self._checked.set()

    async def checked(self) -> Snapshot | None:
        """This version, after the first step of its check. None if an edit comes first.

        An edit anywhere can end a finding, as when it opens a code block, so none is carried over.
        """
        checked = self._checked
        await checked.wait()
        return self.snapshot if checked is self._checked else None

    async def wholly_checked(self) -> Snapshot | None:
        """This version, with all its findings. None if an edit comes first."""
        text = self.snapshot.text
        while self.snapshot.text is text and not self.snapshot.is_complete:
            await self._replaced.wait()
        return self.snapshot if self.snapshot.text is text else None
