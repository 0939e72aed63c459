"""Plain text."""

from __future__ import annotations

import re

from wordfit.prose.draft import Draft
from wordfit.prose.lines import line_spans, read_lines

# A blank line, or the end of a sentence that ends a line too long to be hard-wrapped.
SECTION_END = re.compile(r"\n(?:[ \t\r]*+\n|(?<=[^\n]{120}[.!?\"”\r]\n)(?=[A-Z\"“]))")


def read(draft: Draft, markup: str) -> None:
    read_lines(draft, line_spans(draft.source))
