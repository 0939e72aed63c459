"""Patterns as in .gitignore, matched as git does: against one folder or file at a time."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class PathPattern:
    regex: re.Pattern[str]
    excludes: bool
    folders_only: bool


@lru_cache(maxsize=1024)
def parse_pattern(line: str) -> PathPattern | None:
    """None for a comment or blank line. Raises ValueError for a malformed one."""
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    folders_only = line.rstrip().endswith("/")
    try:
        pattern = GitIgnoreSpecPattern(line.rstrip()[:-1] if folders_only else line)
    except re.error as error:
        raise ValueError(line) from error
    if pattern.regex is None or pattern.include is None:
        return None
    return PathPattern(pattern.regex, pattern.include, folders_only)


def verdict(patterns: Sequence[PathPattern], parts: Sequence[str], is_folder: bool) -> bool | None:
    """Whether the last pattern that names this very path excludes it. None if none names it."""
    name = "/".join(parts)
    for pattern in reversed(patterns):
        match = pattern.regex.search(name) if is_folder or not pattern.folders_only else None
        # pathspec also matches all that is inside a matching folder, and captures the slash when
        # it does. That would let "!docs/" take back an ignored file in docs.
        if match and match.lastindex is None:
            return pattern.excludes
    return None
