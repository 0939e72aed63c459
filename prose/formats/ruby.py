"""Tells whether Ruby source ends where its lexer could start afresh."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from pygments.lexer import LexerContext
from pygments.token import Operator, String

from wordfit.prose.builder import Builder

# The lexer's patterns reach across a blank line into code, but never into a comment.
SECTION_END = re.compile(r"\n[ \t\r]*+\n(?=[ \t]*+\# )")

# These two are matched whole, so one that has no end leaves no trace in the lexer's state.
_BLOCK_COMMENT = re.compile(r"=begin\s")
_PERCENT_LITERAL = re.compile(r"%[qswQWxr]?+(?![(\[{<])([\W_])")


def tokens(builder: Builder, lexer: Any, text: str) -> Iterator[tuple[int, Any, str]]:
    """Of `text`, which is the builder's source and a probe."""
    source_end = len(builder.source)
    context: Any = LexerContext(text, 0)
    end = 0
    for token in lexer.get_tokens_unprocessed(context=context):
        _, kind, value = token
        start, end = end, end + len(value)
        # Up to the probe's brace, which could close an interpolation.
        if end > source_end and start <= text.rindex("}") and len(context.stack) > 1:
            builder.may_continue(r"\S")
        if kind in (Operator, String.Other, String.Regex):
            _wait_for_end(builder, text, start)
        yield token


def _wait_for_end(builder: Builder, text: str, start: int) -> None:
    source_end = len(builder.source)
    if opener := _BLOCK_COMMENT.match(text, start):
        if text.find("\n=end", opener.end()) < 0:
            builder.may_continue("^=end")
    elif opener := _PERCENT_LITERAL.match(text, start, source_end):
        mark = re.escape(opener[1])
        if not re.compile(rf"(?<!\\){mark}").search(text, opener.end(), source_end):
            builder.may_continue(r"\s" if opener[1].isspace() else mark)
