"""Markdown: CommonMark with GitHub's extensions, and the additions of MDX, Quarto and MkDocs."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from pyromark import Markdown, Options

from wordfit.prose.draft import Draft
from wordfit.prose.html import HtmlReader

# A blank line and then an unindented one close every container but a fence or raw HTML.
SECTION_END = re.compile(r"\n[ \t\r]*+\n(?=[^\s:])")

# Every reference counts as defined, so no section depends on another.
_PARSER = Markdown(
    options=Options.ENABLE_TABLES
    | Options.ENABLE_FOOTNOTES
    | Options.ENABLE_STRIKETHROUGH
    | Options.ENABLE_TASKLISTS
    | Options.ENABLE_MATH
    | Options.ENABLE_GFM
    | Options.ENABLE_DEFINITION_LIST
    | Options.ENABLE_WIKILINKS,
    broken_link_callback=lambda link: ("", ""),
)
# If this, put after a section, is no paragraph, then the section has left something open.
_PROBE = "\n\nx"

_FRONT_MATTER = re.compile(
    r"""(?:---[ \t\r]*\n(?=(?:\#[^\n]*+\n)*+\s*+(?:\{|["']?[\w .-]++["']?:))
        (?:.*?\n(?P<yaml>---|\.\.\.)[ \t\r]*$)?
    |\+\+\+[ \t\r]*\n(?:.*?\n(?P<toml>\+\+\+)[ \t\r]*$)?)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# What dialects add. The parser is shown CommonMark of the same length that has the same effect.
_DIALECT = re.compile(
    r"""
      (?P<blank> ^[ \t]*+:::.*
        | ^(?:import[ ](?:[{*"']|\w+(?:,|[ ]from[ ]["']))
             |export[ ](?:[{*]|(?:const|let|default|function|async|class)[ ])
           ).*(?:\n(?![`~]{3}|\s*$).+)*+ )
    | ^[ ]*+(?P<container> (?:!!!|\?\?\?\+?)[ ]\w.* | ===[ ]".*
        | </?[A-Z][a-z](?:[^<>{`]|\{(?:[^{}`]|\{[^{}`]*+\})*+\})*+>(?=[ \t\r]*+$) )
    | \[(?P<footnote>\^)(?=[\w-]++\](?!:))
    | (?P<comment> ^\[(?://|comment)\]:[ ](?:\#|<>)[ ].* )
    | (?P<opener> \{/\* | \{%-?[ ](?:highlight|comment)\b | \{\{<[ ]highlight\b | ^\\begin\{ )
    | (?P<closer> \*/\} | \{%-?[ ]end(?:highlight|comment)[ ]-?%\} | \{\{<[ ]/highlight[ ]>\}\}
        | ^\\end\{[\w*]+\}(?!\s*\\end) )
    | ^[ ]*+\$\$(?P<maths> (?:[^$`\n]|\n(?![ \t\r]*+\n))++ )\$\$
    """,
    re.VERBOSE | re.MULTILINE,
)
_EMPHASIS = {"Emphasis", "Strong", "Strikethrough"}
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_MARGIN = re.compile(r"[ \t>]*")


def _as_commonmark(match: re.Match[str]) -> str:
    kind = match.lastgroup or ""
    length = len(match[kind])
    stand_in = {
        "blank": " " * length,
        "container": "- #".ljust(length),  # A list item takes in the indented text below.
        "comment": "<?".ljust(length - 2) + "?>",
        "opener": "<?".ljust(length),
        "closer": "?>".rjust(length),
        "footnote": "x",  # The parser reports a link even if another section defines it.
        "maths": "x" * length,
    }[kind]
    text = match.string
    return text[match.start() : match.start(kind)] + stand_in + text[match.end(kind) : match.end()]


def _character_offsets(text: str) -> Callable[[int], int]:
    """Converts the parser's offsets, which count UTF-8 bytes."""
    byte_ends, extra_bytes = [0], [0]
    for match in _NOT_ASCII.finditer(text):
        extra_bytes.append(extra_bytes[-1] + len(match[0].encode()) - 1)
        byte_ends.append(match.end() + extra_bytes[-1])
    if len(byte_ends) == 1:
        return int
    return lambda offset: offset - extra_bytes[bisect_right(byte_ends, offset) - 1]


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._html = HtmlReader(draft)
        self._skip_until = 0
        self._locked_until = 0

    def read(self, text: str) -> None:
        draft, offset = self._draft, _character_offsets(text)
        event: Any
        for event, span in _PARSER.events_with_range(text + _PROBE):
            start, end = offset(span["start"]), offset(span["end"])
            if start >= len(text):
                return
            kind, value = _unpack(event)
            if kind in ("Start", "End"):
                tag, details = _unpack(value)
                if tag in ("CodeBlock", "HtmlBlock") and end == len(text) + len(_PROBE):
                    draft.unfinished = True
                self._tag(kind == "Start", tag, details, start, min(end, len(text)))
            elif start >= self._skip_until:
                self._leaf(kind, value, start, min(end, len(text)))

    def _tag(self, opens: bool, tag: str, details: Any, start: int, end: int) -> None:
        if tag in _EMPHASIS or start < self._skip_until:
            return
        if tag in ("Link", "Image"):
            if opens and not self._html.is_skipping:
                self._link(tag, _unpack(details["link_type"])[0], start, end)
            return
        self._draft.end_block()
        self._html.stop_skipping()
        if opens and tag == "HtmlBlock":
            self._raw(start, end, inline=False)
            self._draft.end_block()
        if opens and tag in ("CodeBlock", "HtmlBlock"):
            self._skip_until = end

    def _raw(self, start: int, end: int, *, inline: bool) -> None:
        if self._draft.source[start:end].lstrip().startswith("<"):
            self._html.read(start, end, inline=inline)
        else:  # Only `_as_commonmark` made this look like HTML.
            self._draft.comment(start, end)

    def _link(self, tag: str, link_type: str, start: int, end: int) -> None:
        source = self._draft.source
        if source.startswith("[^", start):
            self._skip_until = end
        elif tag == "Image" or link_type in ("Autolink", "Email") or source[start + 1] == "@":
            self._draft.placeholder(start, end)
            self._skip_until = end
        elif link_type.startswith(("Shortcut", "Collapsed", "WikiLink")):
            # The text names the target, unless it is a span with attributes.
            self._locked_until = start if source.startswith("{", end) else end

    def _leaf(self, kind: str, value: Any, start: int, end: int) -> None:
        draft = self._draft
        if kind == "InlineHtml":
            self._raw(start, end, inline=True)
        elif self._html.is_skipping:
            return
        elif kind == "Text":
            locked = start < self._locked_until
            if len(value) == end - start:
                draft.text(start, end, locked=locked)
            else:
                draft.reads_as(start, end, value, locked=locked)
        elif kind == "SoftBreak":
            margin = _MARGIN.match(draft.source, end)
            draft.wrap(start, margin.end() if margin else end)
        elif kind == "HardBreak":
            draft.reads_as(start, end, " ", locked=True)
        elif kind in ("Code", "InlineMath", "DisplayMath"):
            draft.placeholder(start, end)


def _unpack(event: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary from one name to its details."""
    return (event, None) if isinstance(event, str) else next(iter(event.items()))


def read(draft: Draft, markup: str) -> None:
    text = _SURROGATE.sub("\ufffd", draft.source)
    if front_matter := _FRONT_MATTER.match(text):
        draft.unfinished = front_matter.lastgroup is None
        text = "\n" * front_matter.end() + text[front_matter.end() :]
    _Reader(draft).read(_DIALECT.sub(_as_commonmark, text))
