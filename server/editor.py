"""What the editor can do, and everything that the server asks of it or tells it."""

from __future__ import annotations

import asyncio
import json
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from wordfit.server.connection import Connection
from wordfit.server.documents import Document, Snapshot
from wordfit.server.text import ENCODINGS, Splice

log = logging.getLogger(__name__)

State = Literal["loading", "checking", "ready", "skipped", "error"]

_PATIENCE_SECONDS = 5


class Unanswered(Exception):
    """The editor refused a request, or took too long."""


class Editor:
    def __init__(self, connection: Connection, params: types.InitializeParams) -> None:
        capabilities = params.capabilities

        def declared(path: str) -> Any:
            value: Any = capabilities
            for name in path.split("."):
                value = getattr(value, name, None)
            return value

        offered = declared("general.position_encodings") or ()
        self.encoding: str = next((name for name in offered if name in ENCODINGS), "utf-16")
        hover_formats = declared("text_document.hover.content_format") or ()
        self.reads_markdown = types.MarkupKind.Markdown in hover_formats
        literals = declared("text_document.code_action.code_action_literal_support")
        self.reads_action_literals = literals is not None
        self.applies_edits = bool(declared("workspace.apply_edit"))
        self._versions_edits = bool(declared("workspace.workspace_edit.document_changes"))
        self.answers_configuration = bool(declared("workspace.configuration"))
        self.wants_registration = bool(
            declared("workspace.did_change_configuration.dynamic_registration")
        )
        self.shows_progress = bool(declared("window.work_done_progress"))
        # Helix opens documents without declaring it, and cuts a message to one line.
        is_helix = params.client_info is not None and params.client_info.name == "helix"
        self.shows_documents = is_helix or bool(declared("window.show_document.support"))
        experimental = capabilities.experimental
        self.shows_status = isinstance(experimental, dict) and experimental.get("wordfitStatus")
        self._connection = connection
        self._shown: set[str] = set()

    def notify(self, method: str, params: object) -> None:
        self._connection.notify(method, params)

    async def ask(self, method: str, params: object) -> Any:
        """The answer, as plain JSON."""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                return await self._connection.send_request_async(method, params)
        except (JsonRpcException, TimeoutError) as error:
            log.warning("The editor did not answer %s: %r", method, error)
            raise Unanswered from error

    def show(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        self.notify(types.WINDOW_SHOW_MESSAGE, types.ShowMessageParams(kind, _signed(message)))

    async def choose(self, message: str, titles: Sequence[str]) -> str | None:
        """Waits as long as the writer takes. Raises Unanswered if the editor cannot ask."""
        actions = [types.MessageActionItem(title) for title in titles]
        params = types.ShowMessageRequestParams(types.MessageType.Info, _signed(message), actions)
        try:
            answer = await self._connection.send_request_async(
                types.WINDOW_SHOW_MESSAGE_REQUEST, params
            )
        except JsonRpcException as error:
            raise Unanswered from error
        match answer:
            case {"title": str(title)} if title in titles:
                return title
        return None

    def show_once(self, message: str, kind: types.MessageType, topic: str = "") -> None:
        """Shows one message on a topic. By default each message is its own topic."""
        topic = topic or message
        if topic not in self._shown:
            self._shown.add(topic)
            self.show(message, kind)

    def forget(self, topic: str) -> None:
        """Lets `show_once` speak of it again."""
        self._shown.discard(topic)

    async def open(self, file: Path, *, in_browser: bool = False) -> bool:
        params = types.ShowDocumentParams(file.as_uri(), external=in_browser, take_focus=True)
        return await self._does(types.WINDOW_SHOW_DOCUMENT, params, "success")

    def edit(self, uri: str, snapshot: Snapshot, splices: Sequence[Splice]) -> types.WorkspaceEdit:
        """An editor undoes it in one step."""
        ranges = snapshot.text.ranges((start, end) for start, end, _ in splices)
        edits = list(map(types.TextEdit, ranges, (text for _, _, text in splices)))
        if not self._versions_edits:
            return types.WorkspaceEdit(changes={uri: edits})
        target = types.OptionalVersionedTextDocumentIdentifier(uri, snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(target, edits)])

    async def apply(self, edit: types.WorkspaceEdit) -> bool:
        params = types.ApplyWorkspaceEditParams(edit)
        return self.applies_edits and await self._does(
            types.WORKSPACE_APPLY_EDIT, params, "applied"
        )

    def publish(self, uri: str, version: int | None, diagnostics_json: str = "[]") -> None:
        about = json.dumps({"uri": uri} | ({} if version is None else {"version": version}))
        params = f'{about[:-1]}, "diagnostics": {diagnostics_json}}}'
        self._connection.notify_in_json(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, params)

    def status(
        self, document: Document | None, state: State, message: str = "", turn_on: str | None = None
    ) -> None:
        """`turn_on` is the setting that would have a skipped document checked."""
        if self.shows_status:
            status = {
                "uri": document and document.uri,
                "state": state,
                "message": message,
                "version": document and document.snapshot.version,
                "level": document and document.settings.level,
                "hardWords": document and document.flags_hard_words,
                "notes": document.notes if document else [],
                "turnOn": turn_on,
            }
            self.notify("wordfit/status", status)

    async def _does(self, method: str, params: object, confirmation: str) -> bool:
        try:
            answer = await self.ask(method, params)
        except Unanswered:
            return False
        return isinstance(answer, dict) and bool(answer.get(confirmation))


def _signed(message: str) -> str:
    # Messages quote the user's files, and VS Code would make a link of "[text](command:...)".
    return "wordfit: " + message.replace("](", "] (")
