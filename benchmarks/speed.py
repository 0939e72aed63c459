"""Times wordfit beside Harper, in an editor and on the command line. Run it on a quiet machine."""

from __future__ import annotations

import json
import random
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks.report import table
from benchmarks.timing import PROGRAMS, WORDFIT, fresh_check, paragraphs, run, seconds
from tests.server.client import Buffer, Client, rich
from training.paths import Paths, command_line, paths_from

HARPER_JS = "harper.js@2.10"
_EDITS = 60
_REQUESTS = 25
_INSERTED = ("really ", "also ", "small ", "new ", "often ")


def spread(times: Sequence[float]) -> str:
    median, high = np.percentile(times, [50, 95]) * 1000
    return f"{median:.0f} ms; {high:.0f} ms"


def harper_js(work: Path, texts: Sequence[str]) -> list[float]:
    folder = work / "harper"
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, HARPER_JS], check=True)
    script = shutil.copy(Path(__file__).with_name("harper_edits.mjs"), folder)
    output = subprocess.check_output(["node", script], input=json.dumps(texts), text=True)
    return [milliseconds / 1000 for milliseconds in json.loads(output)]


def edit_at_random(buffer: Buffer) -> tuple[list[float], list[str]]:
    """Each edit adds a word to another sentence."""
    shuffler, times, texts = random.Random(0), [], [buffer.text]
    for _ in range(_EDITS):
        offset = buffer.text.index(" ", shuffler.randrange(len(buffer.text) - 200)) + 1
        change = buffer.splice(offset, offset, shuffler.choice(_INSERTED))
        started = time.perf_counter()
        buffer.send(change)
        buffer.settled()
        times.append(time.perf_counter() - started)
        texts.append(buffer.text)
    return times, texts


def request_rows(buffer: Buffer, when: str, seed: int) -> Iterator[list[str]]:
    shuffler = random.Random(seed)
    flagged = [each["range"]["start"] for each in shuffler.sample(buffer.diagnostics, _REQUESTS)]
    words = shuffler.sample(list(re.finditer(r"\b[a-z]{5,}\b", buffer.text)), _REQUESTS)
    others = [buffer.position(word.start()) for word in words]
    for subject, positions in (("a finding", flagged), ("any word", others)):
        for name in ("hover", "codeAction"):
            requests: list[dict[str, object]] = [
                {
                    "textDocument": {"uri": buffer.uri},
                    "position": position,
                    "range": {"start": position, "end": position},
                    "context": {"diagnostics": []},
                }
                for position in positions
            ]
            times = [
                seconds(partial(buffer.client.call, f"textDocument/{name}", r)) for r in requests
            ]
            yield [f"{name} on {subject}{when}", spread(times), ""]


def editor_rows(paths: Paths, home: Path) -> Iterator[list[str]]:
    short, long = (
        "\n\n".join(paragraphs(paths, "en", *size)) for size in ((5000, 4000), (50_000, 5000))
    )
    started = time.perf_counter()
    with Client(home) as client:
        client.initialize(rich("utf-16"))
        yield ["initialize", f"{time.perf_counter() - started:.2f} s", ""]
        buffer = client.open(home / "short.md", short)
        client.wait(lambda: buffer.diagnostics)
        yield ["First diagnostics, from the start", f"{time.perf_counter() - started:.2f} s", ""]
        buffer.settled()
        yield ["All of 5,000 words, from the start", f"{time.perf_counter() - started:.2f} s", ""]
        times, texts = edit_at_random(buffer)
        yield ["An edit in 5,000 words", spread(times), spread(harper_js(paths.work, texts))]
        yield from request_rows(buffer, "", 0)
        book = client.open(home / "long.md", long)
        client.wait(lambda: book.diagnostics)
        yield from request_rows(buffer, ", during a long check", 1)
        book.settled()
        yield ["An edit in 50,000 words", spread(edit_at_random(book)[0]), ""]
        memory = psutil.Process(client.process.pid).memory_info
        yield ["The server's memory after all this", f"{memory().rss / 1e6:.0f} MB", ""]
        client.configure({"languages": ["en", "es", "nl"]})
        for code in "es", "nl":
            client.open(home / f"{code}.md", "\n\n".join(paragraphs(paths, code, 2000))).settled()
        yield ["And with Spanish and Dutch", f"{memory().rss / 1e6:.0f} MB", ""]


def changed_paragraphs(file: Path, text: str) -> float:
    """Ten of the text's paragraphs, evenly spread, are new since a commit."""
    parts = text.split("\n\n")
    new = range(len(parts) // 20, len(parts), len(parts) // 10)[:10]
    old = "\n\n".join(part for number, part in enumerate(parts) if number not in new)
    file.write_text(old, encoding="utf-8")
    author = "-c", "user.name=A", "-c", "user.email=a@example.org"
    for command in ("init",), ("add", file.name), (*author, "commit", "--message", "Old"):
        subprocess.run(["git", *command], cwd=file.parent, check=True, capture_output=True)
    file.write_text(text, encoding="utf-8")
    return fresh_check("--changed-since", "HEAD", file).seconds


def command_rows(paths: Paths, home: Path) -> Iterator[list[str]]:
    file, text = home / "book.md", "\n\n".join(paragraphs(paths, "en", 50_000))
    file.write_text(text, encoding="utf-8")
    harper = run([PROGRAMS / "harper", "lint", "--count", file]).seconds

    def row(name: str, taken: float) -> list[str]:
        return [
            name,
            f"{taken:.2f} s",
            f"{harper:.2f} s (we run at {harper / taken:.2f} of its speed)",
        ]

    yield row("`check` on 50,000 new words", fresh_check(file).seconds)
    yield row("The same again", run([WORDFIT, "check", file]).seconds)
    file.write_text(f"We utilize one new line.\n\n{text}", encoding="utf-8")
    yield row("With one line changed", run([WORDFIT, "check", file]).seconds)
    yield row("`--changed-since`, ten paragraphs, no saved results", changed_paragraphs(file, text))
    file.write_text("\n\n".join(paragraphs(paths, "en", 5000, 9000)), encoding="utf-8")
    yield ["`report` on 5,000 new words", f"{run([WORDFIT, 'report', file]).seconds:.2f} s", ""]
    yield ["`--help`", f"{run([WORDFIT, '--help']).seconds:.2f} s", ""]


def main() -> None:
    paths = paths_from(command_line(__doc__).parse_args())
    with tempfile.TemporaryDirectory() as folder:
        table("The command line", ["", "wordfit", "harper-cli"], command_rows(paths, Path(folder)))
        header = ["Median; 95th percentile", "wordfit", "harper.js"]
        table("The editor", header, editor_rows(paths, Path(folder)))


if __name__ == "__main__":
    main()
