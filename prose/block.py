"""A paragraph apart from its place in the document, so that it outlives edits elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

from wordfit.prose import capitals, quotations
from wordfit.prose.conventions import Conventions
from wordfit.prose.normalise import PLACEHOLDER, normalise, with_stand_ins
from wordfit.prose.offsets import Offsets, Piece
from wordfit.prose.placeholders import PLACEHOLDER_KINDS, is_in_code_marks, placeholder_kind
from wordfit.prose.spans import Kind, Range, merged, overlapping


class Anchor(NamedTuple):
    """Source that a link would find by this name."""

    start: int
    end: int
    name: str


class Block:
    """Most blocks have no finding, so offsets and spans are worked out only when asked for."""

    def __init__(
        self, pieces: Sequence[Piece], anchors: Sequence[Anchor], conventions: Conventions
    ) -> None:
        self._pieces = pieces
        self.anchors = anchors
        self.conventions = conventions
        self.text = normalise("".join(piece.text for piece in pieces))
        self.start = pieces[0].start
        self.end = pieces[-1].end
        self.marks: dict[Kind, list[Range]] = {}
        """What the markup says, by source offsets."""

    @cached_property
    def offsets(self) -> Offsets:
        return Offsets(self._pieces)

    @cached_property
    def signature(self) -> int:
        """A hash of all that the markup says of it, wherever it is in its section."""
        marks = [(*each, kind) for kind, ranges in self.marks.items() for each in ranges]
        said: tuple[tuple[Any, ...], ...] = (*self._pieces, *self.anchors, *marks)
        return hash(tuple((a - self.start, b - self.start, *rest) for a, b, *rest in said))

    @cached_property
    def is_title_case(self) -> bool:
        return Kind.HEADING in self.marks and capitals.is_title_case(self.text, self.conventions)

    @cached_property
    def needs_context(self) -> bool:
        """Whether the rest of the document can add to its spans."""
        return self.is_title_case or Kind.EMPHASIS in self.marks or bool(self.anchors)

    @cached_property
    def model_text(self) -> str:
        return with_stand_ins(
            capitals.sentence_case(self.text) if self.is_title_case else self.text
        )

    @cached_property
    def names(self) -> list[Range]:
        return [] if self.is_title_case else capitals.names(self.text, self.conventions)

    @cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(self.text[start:end] for start, end in self.names)

    @cached_property
    def formulas(self) -> int:
        return len(self.marks.get(Kind.MATHS, ()))

    @cached_property
    def code_tokens(self) -> int:
        """Words that only look like code."""
        return list(self.unmarked_placeholders.values()).count(Kind.CODE)

    @cached_property
    def has_marked_code(self) -> bool:
        """Unlike a token that only looks like code."""
        return Kind.CODE in self.marks or any(
            kind is Kind.CODE and is_in_code_marks(self.offsets.as_written(index, index + 1))
            for index, kind in self.unmarked_placeholders.items()
        )

    @cached_property
    def unmarked_placeholders(self) -> dict[int, Kind]:
        """Those that normalising made, by their index."""
        found = {}
        index = self.text.find(PLACEHOLDER)
        while index >= 0:
            marked = (self._marked.get(kind, []) for kind in PLACEHOLDER_KINDS)
            if not any(overlapping(ranges, index, index + 1) for ranges in marked):
                found[index] = placeholder_kind(self.offsets.as_written(index, index + 1))
            index = self.text.find(PLACEHOLDER, index + 1)
        return found

    @cached_property
    def spans(self) -> dict[Kind, list[Range]]:
        """Each kind's merged ranges in `text`, as far as the block alone can tell."""
        text, conventions, marked = self.text, self.conventions, self._marked
        quoted = quotations.in_quotation_marks(text, conventions)
        found = {
            Kind.NAME: self.names,
            Kind.QUOTATION: quoted,
            Kind.MENTION: quotations.mentions(text, quoted, marked, conventions),
            Kind.TITLE: capitals.titles(text, marked, conventions),
        }
        spans = {kind: [*found.get(kind, ()), *marked.get(kind, ())] for kind in Kind}
        for index, kind in self.unmarked_placeholders.items():
            spans[kind].append((index, index + 1))
        return {kind: merged(ranges) for kind, ranges in spans.items() if ranges}

    def text_range(self, start: int, end: int) -> Range:
        """The words that a range of the source reads as."""
        start, end = self.offsets.text_range(start, end)
        return start + self.text.startswith(" ", start), end - self.text.endswith(" ", 0, end)

    @cached_property
    def _marked(self) -> dict[Kind, list[Range]]:
        return {
            kind: merged(self.text_range(*each) for each in ranges)
            for kind, ranges in self.marks.items()
        }
