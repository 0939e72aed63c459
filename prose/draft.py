"""What a format writes on: it marks what is prose and where it sits, and nothing more."""

from __future__ import annotations

import re

from wordfit.prose.block import Passage, Piece
from wordfit.prose.normalise import PLACEHOLDER
from wordfit.prose.switches import Switch, switch_in

_LETTER = re.compile(r"[^\W\d_]")


class Draft:
    """The prose of one section of a document. Marks within a block come in source order."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.passages: list[Passage] = []
        self.switches: list[Switch] = []
        self.unfinished = False
        """Set by a format when the source ends inside something, such as a code fence."""
        self._pieces: list[Piece] = []
        self._interrupted: list[list[Piece]] = []

    def text(self, start: int, end: int, *, locked: bool = False) -> None:
        """Prose as written. Locked prose gives context but must not change, like a link's label."""
        if start < end:
            self._pieces.append(Piece(start, end, self.source[start:end], True, locked))

    def reads_as(self, start: int, end: int, text: str, *, locked: bool = False) -> None:
        """Prose in another spelling, such as an entity."""
        if text:
            self._pieces.append(Piece(start, end, text, False, locked))

    def placeholder(self, start: int, end: int) -> None:
        self.reads_as(start, end, PLACEHOLDER, locked=True)

    def wrap(self, start: int, end: int) -> None:
        """A hard wrap, with any margin such as `> ` or `# `, that a fix may replace by a space."""
        self.reads_as(start, end, " ")

    def comment(self, start: int, end: int) -> bool:
        """One of the format's own comments. Returns whether it is a `wordfit:` switch."""
        if switch := switch_in(self.source, start, end):
            self.switches.append(switch)
        return switch is not None

    def end_block(self) -> None:
        if self._pieces:
            passage = Passage(self._pieces)
            if _LETTER.search(passage.text):
                self.passages.append(passage)
            self._pieces = []

    def start_aside(self) -> None:
        """Starts a block, such as a footnote, inside a sentence that goes on after it."""
        self._interrupted.append(self._pieces)
        self._pieces = []

    def end_aside(self) -> None:
        self.end_block()
        self._pieces = self._interrupted.pop()

    def finish(self) -> None:
        self.end_block()
        self.passages.sort(key=lambda passage: passage.start)
