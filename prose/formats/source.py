"""Finds the comments and docstrings of a source file."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, cast

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Error, Literal, Punctuation, String

from wordfit.prose.builder import Builder
from wordfit.prose.formats import scripts
from wordfit.prose.formats.comments import read_comment
from wordfit.prose.formats.lines import line_ranges
from wordfit.prose.spans import Range

# A blank line before a comment or a definition, or after a block at the top level.
SECTION_END = re.compile(
    r"\n(?:\};?\r?\n\r?\n|[ \t\r]*+\n(?=[ \t]*+(?:/[/*]|\# |(?:async )?def \w+\(|class \w+[(:])))"
)

_LINE_MARK = re.compile(r"\s*+(?://[/!]?<?|#+[:'|]?|--+(?: [|^])?|;+|%+|![!>]?)")
_BLOCK_START = re.compile(r"""/\*[*!]*<?|\(\*+|\{-\|?|<#|#[=|]|--\[=*\[|=\w+|"{3}|'{3}|"|'""")
_BLOCK_END = re.compile(r"""(?:\*{1,80}[/)]|-\}|[=|]#|#>|\]=*\]|=end|=cut|"{3}|'{3}|"|')\s*\Z""")
_STAR_MARGIN = re.compile(r"\s*+\*(?!\*?\w)|\s*$")
# In these languages only what comes before a string makes it documentation.
_DOCSTRING = {
    "elixir": re.compile(r'@(?:module|type)?doc +(?:~[sS])?(""".*?"""|"[^"]*")', re.DOTALL),
    "julia": re.compile(r'^(""".*?""")', re.MULTILINE | re.DOTALL),
}
# If this, put after a file, is part of a string, then the lexer has lost its way.
# The brace leads back into a template from one of its expressions.
_PROBE = "\n\n}\nx\n"
# Lexers match these whole, and take one that has no end for something else.
_ENCLOSURES = [
    (re.compile(opener), re.compile(closer))
    for opener, closer in [(r"/\*", r"\*/"), (r'R"\w*\(', r'\)\w*"'), ('r#+"', '"#')]
]
_C_FAMILY = ("c", "cpp", "objective-c")


@cache
def _lexer(language: str) -> Any:
    return get_lexer_by_name(language)


def _tokens(builder: Builder, language: str, source: str) -> Iterable[scripts.Token]:
    lexer = _lexer(language)
    if language not in scripts.SECTION_ENDS:
        return cast(Iterable[scripts.Token], lexer.get_tokens_unprocessed(source + _PROBE))
    found, is_open = scripts.tokens(lexer, language, source, _PROBE, is_first=builder.state is None)
    if is_open:
        builder.may_continue(r"\S")
    return found


def _comments(builder: Builder, language: str) -> list[Range]:
    # Lexers expect bare line feeds.
    source = builder.source.replace("\r\n", "\n")
    returns = [each.start() - n for n, each in enumerate(re.finditer("\r\n", builder.source))]

    def placed(offset: int) -> int:
        return offset + bisect_left(returns, offset)

    text = source + _PROBE
    pattern = _DOCSTRING.get(language)
    docstrings = dict(match.span(1) for match in pattern.finditer(text)) if pattern else {}
    spans: list[Range] = []
    brackets = cast(int, builder.state or 0)
    end = docstring_end = 0
    continued = False
    string_start, probe = 0, text.rindex("x")
    for _, kind, value in _tokens(builder, language, source):
        start, end = end, end + len(value)
        is_left_out = kind is Comment and language in _C_FAMILY  # By `#if 0`.
        if kind in String or is_left_out or kind in (Comment.Preproc, Error):
            if start <= probe < end and string_start < len(source):
                builder.unclosed(placed(string_start), r"\S")
            elif kind is Error and value == "`":
                builder.may_continue(value)
        elif value.strip():
            string_start = end
        if start in docstrings and kind in String:
            docstring_end = docstrings[start]
        if language == "yaml" and kind is Literal.Scalar.Plain and value.startswith("#"):
            docstring_end = text.index("\n", start)  # The lexer lets a scalar run into a comment.
        if language == "python":
            # The lexer calls any triple-quoted string that starts a line a docstring.
            if kind in Punctuation and start < len(source):
                brackets = max(0, brackets + (value in "([{") - (value in ")]}"))
            if kind is String.Doc and (brackets or continued):
                continue
            continued = value.endswith("\\\n") or (continued and not value.strip())
        if is_left_out or kind in (Comment.Preproc, Comment.PreprocFile, Comment.Hashbang):
            continue
        if value and (kind in Comment or kind is String.Doc or start < docstring_end):
            # Lexers give some comments in several tokens.
            joined = spans and spans[-1][1] == start
            if joined and text[start - 1] == "\n":
                joined = _BLOCK_START.match(text, spans[-1][0]) is not None
            spans.append((spans.pop()[0] if joined else start, min(end, len(source))))
            if start <= probe < end:
                builder.may_continue(r"\*/")
    builder.state = brackets
    return [(placed(start), placed(end)) for start, end in spans if start < end]


def _without_marks(source: str, start: int, end: int) -> list[Range]:
    if opening := _BLOCK_START.match(source, start, end):
        closing = _BLOCK_END.search(source, max(opening.end(), end - 100), end)
        lines = list(line_ranges(source, opening.end(), closing.start() if closing else end))
        margins = [_STAR_MARGIN.match(source, *line) for line in lines[1:]]
        if all(margins):
            lines[1:] = [(margin.end(), margin.endpos) for margin in margins if margin]
        return lines
    marked = ((_LINE_MARK.match(source, *line), line) for line in line_ranges(source, start, end))
    return [(mark.end(), line[1]) if mark else line for mark, line in marked]


def _runs(builder: Builder, language: str) -> Iterator[list[Range]]:
    """Each comment's lines. Line comments that are aligned one under another are one comment."""
    source = builder.source
    run: list[Range] = []
    previous_end, previous_column = 0, -1
    for start, end in _comments(builder, language):
        comment = source[start:end]
        start, end = end - len(comment.lstrip()), start + len(comment.rstrip())
        if start >= end:
            continue
        is_block = _BLOCK_START.match(source, start, end)
        column = -1 if is_block else start - source.rfind("\n", 0, start)
        between = source[previous_end:start]
        if is_block or column != previous_column or between.strip() or between.count("\n") != 1:
            yield run
            run = []
        run += _without_marks(source, start, end)
        previous_end, previous_column = end, column
    yield run


def read(builder: Builder, markup: str) -> None:
    """The state is the number of brackets that Python code has left open, or None at the start."""
    for opener, closer in () if markup in ("python", *scripts.SECTION_ENDS) else _ENCLOSURES:
        last = max((each.end() for each in opener.finditer(builder.source)), default=None)
        if last is not None and not closer.search(builder.source, last):
            builder.may_continue(closer.pattern)
    for lines in _runs(builder, markup):
        read_comment(builder, lines, markup)
