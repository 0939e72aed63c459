"""Lexes Bash, Perl, PHP and Ruby, and tells whether a section ends where a lexer can start afresh.

These lexers match a heredoc or a quotation whole, and take one that has no end for something else.
So a section is lexed with a comment after it, and then an end for anything that it could have
opened. If the lexer comes to that comment in its usual state, no later text can change the section.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from string import punctuation
from typing import Any

from pygments.lexer import ExtendedRegexLexer, LexerContext
from pygments.token import Comment

Token = tuple[int, Any, str]

# The lexers' patterns reach across a blank line into code, but never into a comment.
_BEFORE_COMMENT = r"\n[ \t\r]*+\n(?=[ \t]*+(?:\#[^!]{}))"
SECTION_ENDS = {
    "bash": re.compile(_BEFORE_COMMENT.format("")),
    "perl": re.compile(_BEFORE_COMMENT.format("") + r"|\n=cut\r?\n(?!\#!)"),
    "php": re.compile(_BEFORE_COMMENT.format("|/[/*]")),
    "ruby": re.compile(_BEFORE_COMMENT.format("")),
}
_HEREDOC_NAME = re.compile(r"""<<[-~\s'"`\\]*+(\w+)""")


def tokens(
    lexer: Any, language: str, source: str, probe: str, *, is_first: bool
) -> tuple[list[Token], bool]:
    """With whether later text could change them. If so, they go on into the probe."""
    usual = ["root", "php"] if language == "php" else ["root"]
    stack = ["root"] if is_first else usual
    if language == "ruby":
        # The lexer would start a string here, which hides the comments up to the next `=`.
        source = source.replace("%= ", "+= ")
    marks = " ".join(sorted({*punctuation, *source}))
    ends = "\n".join(["=cut", "=end", *_HEREDOC_NAME.findall(source), "*/ }}", marks, marks])
    context, comment_start = LexerContext(f"{source}\n\n# x\n{ends}", 0, [*stack]), len(source) + 2
    found: list[Token] = []
    for token in _lexed(lexer, context):
        if context.pos == comment_start and token[1] is Comment.Single and context.stack == usual:
            return found, False
        if context.pos > comment_start:
            break
        found.append(token)
    return list(_lexed(lexer, LexerContext(source + probe, 0, [*stack]))), True


def _lexed(lexer: Any, context: LexerContext) -> Iterator[Token]:
    """The extended lexer's loop runs any lexer's rules, and shows its state."""
    run: Any = ExtendedRegexLexer.get_tokens_unprocessed
    yield from run(lexer, context=context)
