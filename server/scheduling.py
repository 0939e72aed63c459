"""Keeps each document's diagnostics current. A change cancels its check and starts another.

There is no debounce: a check that is overtaken stops after one small step, and the sentences
that it finished stay in the checker's cache.
"""

from __future__ import annotations

import asyncio
import logging
import time

from lsprotocol import types

from wordfit.errors import SettingsError, WordfitError
from wordfit.files import is_source, markup_for, unreadable_markup
from wordfit.findings import CheckStep, FindingsByParagraph
from wordfit.server.configuration import Configuration
from wordfit.server.documents import Document
from wordfit.server.editor import Editor, State
from wordfit.server.loading import Loader
from wordfit.server.pages import is_page
from wordfit.server.uris import EDITABLE_SCHEMES
from wordfit.server.words import Words
from wordfit.server.worker import Worker
from wordfit.settings.files import is_excluded

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_BATCHES = 0.3
# Each batch costs a pass over the document. In a book, that must not crowd out the analysis.
_ANALYSIS_PER_BATCH_COST = 10


class _Skipped(Exception):
    """Its message says why the document is not checked."""

    def __init__(self, message: str, turn_on: str | None = None) -> None:
        super().__init__(message)
        self.turn_on = turn_on


class Scheduler:
    def __init__(
        self, editor: Editor, configuration: Configuration, loader: Loader, words: Words
    ) -> None:
        self._editor = editor
        self._configuration = configuration
        self._loader = loader
        self._words = words
        # An edit needs only its first step, which must not queue behind a long file's batches.
        self._first_steps = Worker("edits")
        self._backlog = Worker("backlog")
        self._running: dict[Document, asyncio.Task[None]] = {}
        self._mistakes: dict[Document, str] = {}
        self._published: dict[Document, tuple[int, str]] = {}

    def start(self, document: Document, *, urgent: bool = False) -> None:
        """Urgent checks go before the others, the newest first: that is where the writer is."""
        if overtaken := self._running.get(document):
            overtaken.cancel()
        urgency = time.monotonic() if urgent else 0
        self._running[document] = asyncio.create_task(self._check(document, urgency))

    def stop(self, document: Document) -> None:
        self._running.pop(document).cancel()
        document.set_findings(FindingsByParagraph())
        self._mistakes.pop(document, None)
        self._published.pop(document, None)

    async def settled(self, document: Document) -> None:
        """Waits until a check ends that no edit or change of settings has overtaken."""
        while (check := self._running.get(document)) and not check.done():
            await asyncio.wait([check])

    async def _check(self, document: Document, urgency: float) -> None:
        try:
            await self._read_settings(document)
            # Under the defaults, a file that the settings exclude would be checked.
            if not document.has_settings:
                self._give_up(document, "error", self._mistakes[document])
                return
            document.markup = markup = self._markup(document)
            if failure := await self._load_models(document):
                self._give_up(document, "error", failure)
                return
            skipped = await self._analyse(document, markup, urgency)
        except _Skipped as reason:
            self._give_up(document, "skipped", str(reason), reason.turn_on)
        except Exception as error:
            if isinstance(error, WordfitError):
                message = f"{document.name}: {error}"
            else:
                log.exception("Cannot check %s.", document.uri)
                message = f"Cannot check {document.name}. The server's log has the details."
            # By document, since the message may hold a size that changes with every key.
            self._editor.show_once(message, types.MessageType.Error, topic=document.uri)
            self._give_up(document, "error", message)
        else:
            self._editor.forget(document.uri)
            mistake = self._mistakes.get(document, "") or skipped
            self._editor.status(document, "error" if mistake else "ready", mistake)

    async def _read_settings(self, document: Document) -> None:
        try:
            document.settings = await self._configuration.settings(document)
            self._note_overrides(document, await self._configuration.overrides(document))
        except SettingsError as error:
            self._mistakes[document] = str(error)
            self._editor.show_once(str(error), types.MessageType.Error)
        else:
            document.has_settings = True
            mended = self._mistakes.pop(document, None)
            if mended and mended not in self._mistakes.values():
                self._editor.forget(mended)

    def _note_overrides(self, document: Document, overrides: list[str]) -> None:
        """A status bar shows them all along, so there a message is only for a new one."""
        for ended in set(document.overrides) - set(overrides):
            self._editor.forget(ended)
        if document.has_settings or not self._editor.shows_status:
            for override in overrides:
                if override not in document.overrides:
                    self._editor.show_once(override, types.MessageType.Info)
        document.overrides = overrides

    async def _load_models(self, document: Document) -> str | None:
        languages = document.settings.languages
        if self._loader.is_ready(languages) or not document.snapshot.text.content.strip():
            return None
        # No request waits for a download.
        document.release_requests()
        return await self._loader.load(languages)

    def _markup(self, document: Document) -> str:
        path, settings = document.path, document.settings
        if document.scheme not in EDITABLE_SCHEMES or (path and is_page(path)):
            raise _Skipped("This document is a read-only copy.")
        if path and is_excluded(path, settings):
            raise _Skipped("The settings exclude this file.")
        if unreadable := unreadable_markup(document.name, document.language_id):
            notice = f"{unreadable} is not supported, so files in it are not checked."
            self._editor.show_once(notice, types.MessageType.Info)
            raise _Skipped(notice)
        markup = markup_for(document.name, document.language_id)
        if markup is None:
            raise _Skipped("This kind of file is not checked.")
        if is_source(markup) and not settings.source_files:
            notice = 'Comments in source files are checked only if "source-files" is on.'
            if not self._editor.shows_status:
                self._editor.show_once(f"{document.name}: {notice}", types.MessageType.Info, notice)
            raise _Skipped(notice, "source-files")
        return markup

    async def _analyse(self, document: Document, markup: str, urgency: float) -> str:
        """Returns what to say of the sentences that could not be checked, if any."""
        text, settings, near = document.snapshot.text, document.settings, document.focus
        checker = self._loader.checker
        reports = checker.check_in_steps(text.content, markup, settings, near, document.edited)
        next_batch = 0.0

        def step() -> tuple[CheckStep, FindingsByParagraph, str] | None:
            nonlocal next_batch
            report = next(reports)
            complete, started = report.done == report.total, time.monotonic()
            if not complete and started < next_batch:
                return None
            findings = report.by_paragraph()
            batch = report, findings, document.diagnostics.array(findings, text, settings)
            cost = time.monotonic() - started
            next_batch = started + max(_SECONDS_BETWEEN_BATCHES, _ANALYSIS_PER_BATCH_COST * cost)
            return batch

        worker = self._first_steps if urgency else self._backlog
        while True:
            batch = await worker.run(step, urgency)
            worker = self._backlog
            if batch:
                report, findings, found = batch
                self._publish(document, findings, found, is_complete=report.done == report.total)
                document.notice = notice = report.notice
                if notice:
                    named = f"{document.name}: {notice}"
                    self._editor.show_once(named, types.MessageType.Info, topic=notice)
                if report.done == report.total:
                    return _about_skipped(findings)
                self._editor.status(document, "checking")

    def _give_up(
        self, document: Document, state: State, message: str, turn_on: str | None = None
    ) -> None:
        document.markup, document.notice = None, ""
        self._publish(document, FindingsByParagraph(), "[]", is_complete=True)
        self._editor.status(document, state, message, turn_on)

    def _publish(
        self,
        document: Document,
        findings: FindingsByParagraph,
        found: str,
        *,
        is_complete: bool,
    ) -> None:
        document.set_findings(findings, is_complete=is_complete)
        # Editors redraw for the same diagnostics too, which can close the writer's open menu.
        latest = document.snapshot.version, found
        if self._published.get(document) != latest:
            self._published[document] = latest
            self._editor.publish(document.uri, *latest)
        self._words.prepare(document)


def _about_skipped(findings: FindingsByParagraph) -> str:
    skipped = [sentence for _, own in findings for sentence in own.skipped]
    for cause in dict.fromkeys(sentence.cause for sentence in skipped):
        log.error("A sentence was skipped after %s.", cause)
    count = len(skipped)
    return (
        f"{count} of the sentences could not be checked. The server's log says why."
        if count
        else ""
    )
