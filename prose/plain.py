"""Plain text."""

from __future__ import annotations

import re

from wordfit.prose.draft import Draft
from wordfit.prose.lines import WIDEST_WRAP, line_spans, read_lines

# A blank line, or the end of a sentence that ends a line too long to be hard-wrapped.
_LONG_LINE = rf'[^\n]{{{WIDEST_WRAP}}}[.!?"”]'
SECTION_END = re.compile(
    rf'\n(?:[ \t\r]*+\n|(?=[A-Z"“])(?:(?<={_LONG_LINE}\n)|(?<={_LONG_LINE}\r\n)))'
)


def read(draft: Draft, markup: str) -> None:
    read_lines(draft, line_spans(draft.source))
