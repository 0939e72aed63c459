"""A mirror on this machine, and two small models to pin in place of the real ones."""

import hashlib
import io
import random
import sys
import tarfile
import threading
import zipfile
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from running import finish

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FOLDER = "small-3.8.0"
# The zeros make the model much larger than its download, so a disk can fill at either step.
CONTENTS = {"meta.json": random.Random(0).randbytes(900_000), "vocab/vectors": bytes(2_000_000)}


def conda_package():
    tar, package = io.BytesIO(), io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w") as archive:
        for name, content in CONTENTS.items():
            member = tarfile.TarInfo(f"site-packages/small/{FOLDER}/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    with zipfile.ZipFile(package, "w") as archive:
        name = f"pkg-spacy-model-{FOLDER}-pyhd8ed1ab_0.tar.zst"
        archive.writestr(name, zstd.compress(tar.getvalue()))
    return package.getvalue()


PACKAGE = conda_package()
PIN = f"{len(PACKAGE)}, {hashlib.sha256(PACKAGE).hexdigest()!r}"
PIN_SMALL_MODEL = f"""
from wordfit.models.download.sources import *
PARSERS["en"] = ENCODERS["en"] = SpacyPipeline("the small model", "small", {PIN})
"""
PIN_HUB_MODEL = f"""
class Copied(HubEncoder):
    def convert(self, downloads, target):
        for file in self.files:
            (target / file.name).write_bytes((downloads / file.name).read_bytes())
files = PinnedFile("first", {PIN}), PinnedFile("second", {PIN})
ENCODERS["en"] = Copied("the hub model", "someone/tiny", "0" * 40, files, {{}}, "languages.npz", "")
"""


class Reply(NamedTuple):
    status: int = 200
    body: bytes = PACKAGE
    cut_at: int | None = None
    """The place in the file where the connection drops."""
    headers: tuple = ()


class Request(NamedTuple):
    path: str
    start: int
    headers: dict


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        mirror = self.server
        start = int(self.headers.get("Range", "0").removeprefix("bytes=").rstrip("-"))
        request = Request(self.path, start, dict(self.headers))
        mirror.requests.append(request)
        status, body, cut_at, headers = mirror.reply(request)
        if start and status == 200 and mirror.sends_ranges:
            status = 206
            headers += (("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}"),)
        else:
            start = 0
        self.send_response(status)
        for header in (("Content-Length", len(body) - start), *headers):
            self.send_header(*header)
        self.end_headers()
        sent = body[start:cut_at]
        with suppress(OSError):
            self.wfile.write(sent[:1000])
            mirror.begun.set()
            mirror.may_go_on.wait()
            self.wfile.write(sent[1000:])

    def log_message(self, *_):
        pass


@contextmanager
def serving(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        server.reply, server.requests, server.sends_ranges = lambda _: Reply(), [], True
        server.begun, server.may_go_on = threading.Event(), threading.Event()
        server.may_go_on.set()
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.may_go_on.set()
            server.shutdown()


def stored(cache):
    return sorted(path.name for path in (cache / "models").iterdir() if path.suffix != ".lock")


def assert_installs(process, cache):
    result = finish(process)
    assert result.returncode == 0, result.stderr
    assert all((cache / "models" / FOLDER / n).read_bytes() == CONTENTS[n] for n in CONTENTS)
    return result.stderr


def assert_refuses(process, *phrases):
    result = finish(process)
    assert result.returncode == 2
    for phrase in phrases:
        assert phrase in result.stderr.splitlines()[-1]
    return result.stderr
