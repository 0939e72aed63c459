"""Gets and loads the models in the background, and tells the writer how far that has come."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import uuid

from lsprotocol import types

from wordfit.checker import Checker
from wordfit.errors import WordfitError
from wordfit.findings import Progress
from wordfit.server.editor import Editor, Unanswered

log = logging.getLogger(__name__)

Languages = tuple[str, ...]


class Loader:
    def __init__(self, editor: Editor) -> None:
        loop = asyncio.get_running_loop()

        def on_progress(progress: Progress) -> None:
            loop.call_soon_threadsafe(self._report, progress)

        self.checker = Checker(on_progress)
        self._editor = editor
        self._attempts: dict[Languages, asyncio.Task[str | None]] = {}
        self._one_at_a_time = asyncio.Lock()
        self._token: str | None = None
        self._reported: str | None = None

    def is_ready(self, languages: Languages) -> bool:
        attempt = self._attempts.get(languages)
        return attempt is not None and attempt.done() and attempt.result() is None

    async def load(self, languages: Languages) -> str | None:
        """Why the models cannot be had, if so. A failure stands until `forget_failures`."""
        if languages not in self._attempts:
            self._attempts[languages] = asyncio.create_task(self._attempt(languages))
        return await asyncio.shield(self._attempts[languages])

    def forget_failures(self) -> list[str]:
        """Returns their messages."""
        failures = []
        for languages, attempt in list(self._attempts.items()):
            if attempt.done() and (failure := attempt.result()):
                del self._attempts[languages]
                failures.append(failure)
        return failures

    async def _attempt(self, languages: Languages) -> str | None:
        async with self._one_at_a_time:
            await self._begin()
            failure = await asyncio.to_thread(self._load, languages)
            self._send(types.WorkDoneProgressEnd(message="Failed" if failure else "Ready"))
            self._token = self._reported = None
        self._editor.status(None, "error" if failure else "ready", failure or "")
        if failure:
            self._editor.show_once(failure, types.MessageType.Error)
        return failure

    def _load(self, languages: Languages) -> str | None:
        try:
            self.checker.download(languages)
            # The others load when a paragraph needs them.
            self.checker.load(languages[:1])
        except WordfitError as error:
            cause = str(error)
        except Exception as error:
            log.exception("Cannot load the models.")
            cause = f"Cannot load the models: {error!r}."
        else:
            return None
        return f"{cause} To try again, save the document."

    async def _begin(self) -> None:
        self._reported = "Loading the models"
        self._editor.status(None, "loading", self._reported)
        if self._editor.shows_progress:
            token = str(uuid.uuid4())
            with contextlib.suppress(Unanswered):
                await self._editor.ask(
                    types.WINDOW_WORK_DONE_PROGRESS_CREATE,
                    types.WorkDoneProgressCreateParams(token),
                )
                self._token = token
            self._send(types.WorkDoneProgressBegin("wordfit", message=self._reported, percentage=0))

    def _report(self, progress: Progress) -> None:
        message, percentage = progress.task, None
        if progress.total:
            percentage = min(100 * progress.done // progress.total, 100)
            task = f"{progress.task} ({progress.total / 1e6:,.0f} MB)"
            message = f"{task}: {percentage}%"
            if self._token is None:
                self._editor.show_once(f"{task}.", types.MessageType.Info)
        # A checker may also report outside an attempt, when it loads a part on first use.
        if self._reported not in (None, message):
            self._reported = message
            self._editor.status(None, "loading", message)
            self._send(types.WorkDoneProgressReport(message=message, percentage=percentage))

    def _send(self, value: object) -> None:
        if self._token is not None:
            self._editor.notify(types.PROGRESS, types.ProgressParams(self._token, value))
