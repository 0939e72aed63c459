"""The protocol's methods, each under its own name."""

from __future__ import annotations

from importlib.metadata import version

from lsprotocol import types

from wordfit.server import actions, commands
from wordfit.server.connection import Connection
from wordfit.server.hover import hover
from wordfit.server.process import watch_editor
from wordfit.server.session import Session


def register(connection: Connection) -> None:
    on = connection.fm.feature
    # The connection lets nothing through before `initialize`.
    session: Session

    @on(types.INITIALIZE)
    def initialize(params: types.InitializeParams) -> types.InitializeResult:
        nonlocal session
        session = Session(connection, params)
        if params.process_id is not None:
            watch_editor(params.process_id, connection.stop)
        about = types.ServerInfo("wordfit", version("wordfit"))
        return types.InitializeResult(_capabilities(session.editor.encoding), about)

    @on(types.INITIALIZED)
    async def initialized(_: types.InitializedParams) -> None:
        await session.configuration.register()

    @on(types.SHUTDOWN)
    def shutdown(_: None) -> None:
        session.shut_down()

    @on(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        session.open(params.text_document)

    @on(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        session.change(params)

    @on(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(_: types.DidSaveTextDocumentParams) -> None:
        session.retry()

    @on(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @on(types.TEXT_DOCUMENT_HOVER)
    async def text_document_hover(params: types.HoverParams) -> types.Hover | None:
        return await hover(session, params)

    @on(types.TEXT_DOCUMENT_CODE_ACTION)
    async def code_action(params: types.CodeActionParams) -> list[types.CodeAction]:
        return await actions.code_actions(session, params)

    @on(types.WORKSPACE_EXECUTE_COMMAND)
    async def execute_command(params: types.ExecuteCommandParams) -> object:
        return await commands.execute(session, connection, params)

    @on(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def did_change_configuration(params: types.DidChangeConfigurationParams) -> None:
        session.configuration.editor_changed(params.settings)
        session.check_all()

    @on(types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS)
    def did_change_workspace_folders(params: types.DidChangeWorkspaceFoldersParams) -> None:
        session.configuration.folders_changed(params.event)
        session.check_all()


def _capabilities(encoding: str) -> types.ServerCapabilities:
    return types.ServerCapabilities(
        position_encoding=encoding,
        text_document_sync=types.TextDocumentSyncOptions(
            open_close=True, change=types.TextDocumentSyncKind.Incremental, save=True
        ),
        hover_provider=True,
        code_action_provider=types.CodeActionOptions([actions.FIX, actions.REWRITE]),
        execute_command_provider=types.ExecuteCommandOptions(commands.NAMES),
        workspace=types.WorkspaceOptions(
            types.WorkspaceFoldersServerCapabilities(supported=True, change_notifications=True)
        ),
    )
