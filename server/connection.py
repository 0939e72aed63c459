"""JSON-RPC through pygls, held to the protocol's rules: every request gets an answer.

pygls' own `LanguageServer` is not used, because its copy of a document splits lines wrongly.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import threading
from concurrent.futures import Future
from typing import Any, BinaryIO, cast

from lsprotocol import types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import JsonRPCProtocol, default_converter
from pygls.server import JsonRPCServer

log = logging.getLogger(__name__)


class Connection(JsonRPCProtocol):
    """Reads on a thread of its own. Handles messages, in order, and writes on the event loop."""

    @classmethod
    def create(cls) -> Connection:
        return cast(Connection, JsonRPCServer(cls, default_converter).protocol)

    def __init__(self, server: JsonRPCServer, converter: Any) -> None:
        super().__init__(server, converter)
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[object] = asyncio.Queue()
        self._initialized = False

    async def run(self, reader: BinaryIO, writer: BinaryIO) -> int:
        """Serves until the end, and returns the exit status."""
        self.set_writer(io_.StdoutWriter(writer))
        threading.Thread(target=self._read, args=(reader,), name="reader", daemon=True).start()
        with contextlib.suppress(BrokenPipeError):
            while True:
                match await self._inbox.get():
                    case {"method": types.EXIT}:
                        break
                    case message:
                        self._dispatch(message)
                # Lets a request's task start, and take its snapshot, before the next edit lands.
                await asyncio.sleep(0)
        return 0 if self._shutdown else 1

    def stop(self) -> None:
        """Ends `run` once the messages received so far are handled. Safe on any thread."""
        self.handle_message({"method": types.EXIT})

    def structure(self, value: object, kind: type[Any]) -> Any:
        try:
            return self._converter.structure(value, kind)
        except Exception as error:
            raise JsonRpcInvalidParams(f"Not a valid {kind.__name__}.") from error

    def get_message_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None,))[0]

    def get_result_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None, None))[1]

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """Leaves this to `_dispatch`, which still knows the id to answer if it fails."""
        return data

    def handle_message(self, message: object) -> None:
        self._loop.call_soon_threadsafe(self._inbox.put_nowait, message)

    def _read(self, reader: BinaryIO) -> None:
        try:
            io_.run(
                threading.Event(),
                reader,
                self,
                logging.getLogger("pygls"),
                error_handler=lambda *_: self.handle_message(JsonRpcParseError()),
            )
        finally:
            self.stop()

    def _dispatch(self, message: object) -> None:
        match message:
            case JsonRpcParseError():
                self._refuse(None, message)
            case {"id": int(id_) | str(id_), "method": str(method)}:
                try:
                    self._request(id_, method, message)
                except JsonRpcException as error:
                    self._refuse(id_, error)
            case {"method": str(method)}:
                self._notification(method, message)
            case {"id": str(id_), "error": dict(error)} if id_ in self._result_types:
                self._handle_response(id_, None, types.ResponseError(code=0, message=str(error)))
            case {"id": str(id_), **response} if id_ in self._result_types:
                self._handle_response(id_, response.get("result"))
            case {"result": _} | {"error": _}:
                pass  # An answer that came too late.
            case {"id": int(id_) | str(id_)}:
                self._refuse(id_, JsonRpcInvalidRequest())
            case _:
                self._refuse(None, JsonRpcInvalidRequest())

    def _request(self, id_: int | str, method: str, message: object) -> None:
        if self._shutdown:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE and self._initialized:
            raise JsonRpcInvalidRequest("The server is already initialized.")
        if method != types.INITIALIZE and not self._initialized:
            raise JsonRpcServerNotInitialized()
        if method not in self.fm.features or self.get_result_type(method) is None:
            raise JsonRpcMethodNotFound.of(method)
        if method == types.SHUTDOWN:
            self._shutdown = True
            for future in list(self._request_futures.values()):
                future.cancel()
        self._handle_request(id_, method, self._params(method, message))
        self._initialized = True

    def _notification(self, method: str, message: object) -> None:
        known = method in self.fm.features or method == types.CANCEL_REQUEST
        if not known or not self._initialized or self._shutdown:
            return
        try:
            params = self._params(method, message)
        except JsonRpcInvalidParams:
            log.warning("Ignored a malformed %s.", method)
        else:
            self._handle_notification(method, params)

    def _params(self, method: str, message: Any) -> object:
        kind: Any = types.METHOD_TO_TYPES[method][2]
        return None if kind is None else self.structure(message.get("params") or {}, kind)

    def _send_handler_result(self, future: Future[Any], *, msg_id: int | str) -> None:
        """A handler's refusal is the client's mistake, so it leaves no traceback in the log."""
        if not future.cancelled() and isinstance(error := future.exception(), JsonRpcException):
            self._request_futures.pop(msg_id, None)
            self._refuse(msg_id, error)
        else:
            super()._send_handler_result(future, msg_id=msg_id)

    def _refuse(self, id_: int | str | None, error: JsonRpcException) -> None:
        self._send_data({"jsonrpc": self.VERSION, "id": id_, "error": error.to_response_error()})
