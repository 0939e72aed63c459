"""Findings as the protocol's diagnostics.

Each edit sends them all, so they are written as JSON: lsprotocol's classes take ten times as long.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache

from lsprotocol import types

from wordfit.findings import Finding, FindingsByParagraph, ParagraphFindings
from wordfit.server.connection import structure
from wordfit.server.text import Text
from wordfit.settings import Settings

_SEVERITIES = {
    "hint": types.DiagnosticSeverity.Hint,
    "info": types.DiagnosticSeverity.Information,
    "warning": types.DiagnosticSeverity.Warning,
    "error": types.DiagnosticSeverity.Error,
}

_Place = tuple[ParagraphFindings, tuple[int, int]]


class DiagnosticsWriter:
    """For one document. It writes again only the paragraphs that have changed or moved."""

    def __init__(self) -> None:
        self._latest: tuple[Mapping[str, str], dict[_Place, str]] = {}, {}

    def array(self, findings: FindingsByParagraph, text: Text, settings: Settings) -> str:
        severity, earlier = self._latest
        earlier = earlier if severity == settings.severity else {}
        marked = [(start, own) for start, own in findings if own.findings]
        positions = text.positions(start for start, _ in marked)
        written = {
            place: earlier.get(place) or _items(own.findings, start, position, text, settings)
            for (start, own), position in zip(marked, positions, strict=True)
            for place in [(own, position)]
        }
        self._latest = settings.severity, written
        return f"[{','.join(written.values())}]"


def diagnostic(finding: Finding, text: Text, settings: Settings) -> types.Diagnostic:
    return structure(json.loads(_items([finding], 0, (0, 0), text, settings)), types.Diagnostic)


def _items(
    findings: list[Finding], start: int, position: tuple[int, int], text: Text, settings: Settings
) -> str:
    """The findings count from `start`, which is at `position`."""
    offsets = (start + offset for each in findings for offset in (each.start, each.end))
    places = text.positions(offsets, start, position[1])
    return ",".join(
        f'{{"range":{{"start":{{"line":{line},"character":{character}}},'
        f'"end":{{"line":{last_line},"character":{last_character}}}}},'
        f"{_members(each.message, settings.severity[each.rule], each.rule)}}}"
        for each, (line, character), (last_line, last_character) in zip(
            findings, places, places, strict=True
        )
    )


@lru_cache(maxsize=10_000)
def _members(message: str, severity: str, rule: str) -> str:
    members = {"message": message, "severity": _SEVERITIES[severity], "code": rule}
    return json.dumps(members | {"source": "wordfit"}, separators=(",", ":"))[1:-1]
