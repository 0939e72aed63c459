"""The comments `wordfit: off`, `wordfit: on` and `wordfit: ignore-next-line`."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from wordfit.prose.block import Span

# A reason may follow after punctuation, but a sentence about wordfit is no switch.
_SWITCH = re.compile(r"\W*+wordfit:\s*+(off|on|ignore-next-line)(?![\w-]|[^\S\n]+\w)", re.I)
_NEXT_LINE = re.compile(r"\n\s*+(.*)")


class Switch(NamedTuple):
    start: int
    end: int
    command: str


def switch_in(source: str, start: int, end: int) -> Switch | None:
    """The switch that the comment from `start` to `end` opens with."""
    match = _SWITCH.match(source, start, end)
    return Switch(start, end, match[1].lower()) if match else None


def switched_off(source: str, switches: Iterable[Switch]) -> list[Span]:
    """The stretches not to check: in order, and not overlapping."""
    spans: list[Span] = []
    off_since = None
    next_line_start = 0
    for start, end, command in sorted(switches):
        if command == "off" and off_since is None:
            off_since = start
        elif command == "on" and off_since is not None:
            spans.append((off_since, end))
            off_since = None
        elif command == "ignore-next-line" and start >= next_line_start:
            line = _NEXT_LINE.search(source, end - 1)
            next_line_start = line.start(1) if line else len(source)
            spans.append((next_line_start, line.end() if line else len(source)))
    if off_since is not None:
        spans.append((off_since, len(source)))

    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged
