"""JSON-RPC through pygls, held to the protocol's rules: every request gets an answer.

pygls' own `LanguageServer` is not used, because its copy of a document splits lines wrongly.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import threading
from collections.abc import Callable
from enum import Enum, EnumType
from typing import Any, BinaryIO, NoReturn, TypeVar, cast

from lsprotocol import converters, types
from pygls import io_
from pygls.exceptions import (
    JsonRpcException,
    JsonRpcInvalidParams,
    JsonRpcInvalidRequest,
    JsonRpcMethodNotFound,
    JsonRpcParseError,
    JsonRpcServerNotInitialized,
)
from pygls.protocol import (
    JsonRPCNotification,
    JsonRPCProtocol,
    JsonRPCRequestMessage,
    JsonRPCResponseMessage,
)
from pygls.server import JsonRPCServer

log = logging.getLogger(__name__)

T = TypeVar("T")

# pygls sends an error only when a handler raises it, so a refused request is passed to this one.
_REFUSAL = "$/refusal"


def _enumeration(value: object, kind: type[Enum]) -> object:
    """A value from a later version of the protocol stays as it came, and so matches nothing."""
    return next((member for member in kind if member.value == value), value)


_converter = converters.get_converter()
for _kind in vars(types).values():
    if isinstance(_kind, EnumType) and _kind is not Enum:
        _converter.register_structure_hook(_kind, _enumeration)
# JSON-RPC requires the id even when it is null, and lsprotocol would leave that out.
_converter.register_unstructure_hook(
    types.ResponseErrorMessage,
    lambda message: {"jsonrpc": message.jsonrpc, "id": message.id, "error": message.error},
)


def structure(value: object, kind: type[T]) -> T:
    try:
        return _converter.structure(value, kind)
    except Exception as error:
        raise JsonRpcInvalidParams(f"Not a valid {kind.__name__}.") from error


class _Server(JsonRPCServer):
    def report_server_error(self, error: Exception, source: object) -> None:
        if not _is_refusal(error):
            log.error("%s", error)


class Connection(JsonRPCProtocol):
    """Reads on a thread of its own. Handles messages, in order, and writes on the event loop."""

    @classmethod
    def create(cls) -> Connection:
        # A refusal is the client's mistake, so it leaves no traceback in the log.
        logging.getLogger(JsonRPCProtocol.__module__).addFilter(
            lambda record: not (record.exc_info and _is_refusal(record.exc_info[1]))
        )
        return cast(Connection, _Server(cls, lambda: _converter).protocol)

    def __init__(self, server: JsonRPCServer, converter: Any) -> None:
        super().__init__(server, converter)
        self._loop = asyncio.get_running_loop()
        self._inbox: asyncio.Queue[object] = asyncio.Queue()
        self._methods = {types.CANCEL_REQUEST}
        self._has_begun = self._has_ended = False
        self.fm.feature(_REFUSAL)(_raise)

    def on(self, method: str, handler: Callable[[Any], object]) -> None:
        self._methods.add(method)
        self.fm.feature(method)(handler)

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
                        if checked := self._checked(message):
                            super().handle_message(checked)
                # Lets a request's task start, and take its snapshot, before the next edit lands.
                await asyncio.sleep(0)
        return 0 if self._has_ended else 1

    def notify_in_json(self, method: str, params: str) -> None:
        """As `notify`, for parameters that are JSON already."""
        body = f'{{"jsonrpc":"{self.VERSION}","method":"{method}","params":{params}}}'.encode()
        assert self.writer is not None
        self.writer.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def stop(self) -> None:
        """Ends `run` once the messages received so far are handled. Safe on any thread."""
        self.handle_message({"method": types.EXIT})

    def get_message_type(self, method: str) -> type[Any] | None:
        return types.METHOD_TO_TYPES.get(method, (None,))[0]

    def structure_message(self, data: dict[str, Any]) -> dict[str, Any]:
        """Leaves this to `_checked`, which still knows the id to answer if it fails."""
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

    def _checked(self, message: object) -> Any:
        """The message as pygls should handle it, or None to pass it over."""
        match message:
            case JsonRpcParseError():
                return _refusal(None, message)
            case {"id": int(id_) | str(id_), "method": str(method)}:
                try:
                    return self._request(id_, method, message)
                except JsonRpcException as error:
                    return _refusal(id_, error)
            case {"method": str(method)}:
                return self._notification(method, message)
            # The ids of the server's own requests are all strings.
            case {"id": str(id_), "error": dict(error)}:
                failure = types.ResponseError(code=0, message=str(error))
                return types.ResponseErrorMessage(id=id_, error=failure)
            case {"id": str(id_), **rest} if "method" not in rest:
                return JsonRPCResponseMessage(id_, self.VERSION, rest.get("result"))
            case {"result": _} | {"error": _}:
                return None
            case {"id": int(id_) | str(id_)}:
                return _refusal(id_, JsonRpcInvalidRequest())
            case _:
                return _refusal(None, JsonRpcInvalidRequest())

    def _request(self, id_: int | str, method: str, message: object) -> JsonRPCRequestMessage:
        if self._has_ended:
            raise JsonRpcInvalidRequest("The server has been shut down.")
        if method == types.INITIALIZE and self._has_begun:
            raise JsonRpcInvalidRequest("The server is already initialized.")
        if method != types.INITIALIZE and not self._has_begun:
            raise JsonRpcServerNotInitialized()
        if method not in self._methods or not _is_request(method):
            raise JsonRpcMethodNotFound.of(method)
        request = JsonRPCRequestMessage(id_, method, self.VERSION, _params(method, message))
        self._has_begun, self._has_ended = True, method == types.SHUTDOWN
        return request

    def _notification(self, method: str, message: object) -> JsonRPCNotification | None:
        is_known = method in self._methods and not _is_request(method)
        if is_known and self._has_begun and not self._has_ended:
            try:
                return JsonRPCNotification(method, self.VERSION, _params(method, message))
            except JsonRpcInvalidParams:
                log.warning("Ignored a malformed %s.", method)
        return None


def _is_request(method: str) -> bool:
    return types.METHOD_TO_TYPES[method][1] is not None


def _params(method: str, message: Any) -> object:
    kind: Any = types.METHOD_TO_TYPES[method][2]
    return None if kind is None else structure(message.get("params") or {}, kind)


def _refusal(id_: Any, error: JsonRpcException) -> JsonRPCRequestMessage:
    return JsonRPCRequestMessage(id_, _REFUSAL, JsonRPCProtocol.VERSION, error)


def _raise(error: JsonRpcException) -> NoReturn:
    raise error


def _is_refusal(error: BaseException | None) -> bool:
    return isinstance(error, JsonRpcException) and error.code != types.ErrorCodes.InternalError
