"""`textDocument/didOpen`, `didChange`, `didSave` and `didClose`."""

from __future__ import annotations

from lsprotocol import types

from wordfit.server.documents import Document, Snapshot
from wordfit.server.session import Session
from wordfit.server.text import Text


def did_open(session: Session, params: types.DidOpenTextDocumentParams) -> None:
    item = params.text_document
    snapshot = Snapshot(Text.of(item.text, session.editor.encoding), item.version)
    session.open(Document(item.uri, item.language_id, snapshot))


def did_change(session: Session, params: types.DidChangeTextDocumentParams) -> None:
    if document := session.documents.get(params.text_document.uri):
        document.change(params.content_changes, params.text_document.version)
        session.scheduler.start(document, urgent=True)


def did_save(session: Session, _: types.DidSaveTextDocumentParams) -> None:
    session.retry()


def did_close(session: Session, params: types.DidCloseTextDocumentParams) -> None:
    session.close(params.text_document.uri)
    session.editor.publish(params.text_document.uri, None)
