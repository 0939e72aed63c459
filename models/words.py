"""The quick split into words that comes before any parse."""

from __future__ import annotations

import re

WORD = re.compile(r"[^\W\d_]+")
TOKEN = re.compile(r"[^\W\d_]+(?=n't\b)|n't\b|(?<=\w)'(?:s|re|ve|ll|d|m)\b|[^\W\d_]+|\d+|\S")


def lower_tokens(sentence: str) -> list[str]:
    return [token.lower() for token in TOKEN.findall(sentence)]
