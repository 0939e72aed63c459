"""What the analyzers say of a sentence. It is cached, so it must load without any model."""

from __future__ import annotations

from typing import Any, NamedTuple

from wordfit.models.grammar import Edit


class Flag(NamedTuple):
    """A finding within one sentence."""

    rule: str
    start: int
    end: int
    lemma: str
    fixes: tuple[tuple[Edit, ...], ...]
    """Best first. A fix is the edit of the word, then any that agreement needs."""
    fix_lemma: str
    message: str
    usual_zipf: float | None = None
    """The word's frequency elsewhere, if a document that keeps using it makes it a term."""
    is_computing_term: bool = False

    def overlaps(self, other: Flag) -> bool:
        """Whether their fixes could touch the same word, such as a noun's adjective."""
        mine, theirs = ([edit for fix in flag.fixes for edit in fix] for flag in (self, other))
        return min(mine).start < max(theirs).end and min(theirs).start < max(mine).end


class Analysis(NamedTuple):
    flags: tuple[Flag, ...]
    hard_lemmas: tuple[str, ...]
    """Flagged or not: their counts tell a document's terms of art."""

    @classmethod
    def from_json(cls, data: Any) -> Analysis:
        flags = (Flag(*fields) for fields in data[0])
        return cls(
            tuple(
                flag._replace(fixes=tuple(tuple(Edit(*e) for e in fix) for fix in flag.fixes))
                for flag in flags
            ),
            tuple(data[1]),
        )
