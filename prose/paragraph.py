"""A paragraph in its document."""

from __future__ import annotations

import re
from collections.abc import Hashable

from wordfit.prose import capitals
from wordfit.prose.block import Block
from wordfit.prose.contents import Part
from wordfit.prose.context import Context
from wordfit.prose.formats.escapes import escaped
from wordfit.prose.normalise import PLACEHOLDER
from wordfit.prose.spans import Edit, Kind, Range, merged, overlapping

_WORD_OR_SPACE = re.compile(r"[^ ]+| ")

_AddedSpans = tuple[tuple[Kind, tuple[Range, ...]], ...]


class Paragraph:
    """A paragraph, heading, list item, table cell or comment. No sentence runs past its end.

    `text` is normalised: composed accents, straight quotes, single spaces, decoded entities, and
    `PLACEHOLDER` for what is not prose. `start` and `end` are its extent in the source.
    """

    __slots__ = (
        "_added",
        "_block",
        "_context",
        "_extent",
        "_offset",
        "_part",
        "_spans",
        "end",
        "start",
        "text",
    )

    def __init__(self, block: Block, offset: int, part: Part, context: Context) -> None:
        self._block, self._offset, self._part, self._context = block, offset, part, context
        self._spans: dict[Kind, list[Range]] | None = None
        self._added: _AddedSpans | None = None
        self.text = block.text
        self._extent = block.start + offset, block.end + offset
        self.start, self.end = context.contents.source_range(*self._extent)

    @property
    def source(self) -> str:
        """All that `start` and `end` count in."""
        return self._context.source

    @property
    def model_text(self) -> str:
        return self._block.model_text

    @property
    def spans(self) -> dict[Kind, list[Range]]:
        """Each kind's ranges in `text`, in order."""
        if self._spans is None:
            spans = dict(self._block.spans)
            for kind, ranges in self._added_spans:
                spans[kind] = merged([*spans.get(kind, ()), *ranges])
            # Threads share a paragraph, so it is stored only when it is whole.
            self._spans = spans
        return self._spans

    @property
    def identity(self) -> Hashable:
        """Paragraphs that share it differ only in their place, even in two versions of a text."""
        if self._is_partly_off:
            return self
        source, writing = self.source[self.start : self.end], (self._reader, self._part.escape)
        return source, writing, self._block.signature, self._added_spans

    def alone(self) -> Paragraph:
        """The same but for its place. If it can be, it is cut out, and keeps no document alive."""
        if self._is_partly_off:
            return self
        contents = self._context.contents.excerpt(*self._extent)
        context = Context(self.source[self.start : self.end], contents, [], [], self._reader)
        alone = Paragraph(self._block, -self._block.start, self._part, context)
        alone._added = self._added_spans
        return alone

    @property
    def _is_partly_off(self) -> bool:
        off = self._context.switched_off
        return bool(off and overlapping(off, *self._extent))

    @property
    def _reader(self) -> str:
        return self._part.module or self._context.reader

    @property
    def _added_spans(self) -> _AddedSpans:
        if self._added is None:
            found = self._spans_from_context() if self._block.needs_context else {}
            self._added = tuple([(kind, (*ranges,)) for kind, ranges in found.items() if ranges])
        return self._added

    def _spans_from_context(self) -> dict[Kind, list[Range]]:
        block, context = self._block, self._context
        italics = block.spans.get(Kind.EMPHASIS, ())
        # In Title Case, a name shows only by its capital elsewhere.
        capitalised = capitals.WORD.finditer(self.text) if block.is_title_case else ()
        return {
            Kind.NAME: [w.span() for w in capitalised if w[0].partition("'")[0] in context.names],
            Kind.TERM: [
                (a, b) for a, b in italics if " " not in self.text[a:b] and context.is_manual
            ],
            Kind.LINK_TARGET: [
                block.text_range(anchor.start, anchor.end)
                for anchor in block.anchors
                if anchor.name in context.references
            ],
        }

    def index_at(self, offset: int) -> int | None:
        """The index in `text` of the source's character at this offset; None in markup."""
        if (position := self._context.contents.index_at(offset)) is None:
            return None
        index = self._block.offsets.index_at(position - self._offset)
        return index if index is not None and index < len(self.text) else None

    def source_range(self, start: int, end: int) -> Range | None:
        """Where `text[start:end]` is, with any markup inside it. None if it is switched off."""
        return self._source_range(start, end, editable=False)

    def source_edit(self, start: int, end: int, text: str) -> Edit | None:
        """The same change to the source. None if it would damage markup, or is switched off."""
        text = self.in_case(text, start, end)
        if edit := self._exact_edit(start, end, text):
            return edit
        # Markup may lie between the words that change and those that stay.
        old, new = _WORD_OR_SPACE.findall(self.text, start, end), _WORD_OR_SPACE.findall(text)
        while old and new and old[0] == new[0]:
            start += len(old.pop(0))
            del new[0]
        while old and new and old[-1] == new[-1]:
            end -= len(old.pop())
            del new[-1]
        if edit := self._exact_edit(start, end, "".join(new)):
            return edit
        # A deleted word may take along the space on its other side.
        if not new and old[:1] == [" "] and self.text.startswith(" ", end):
            return self._exact_edit(start + 1, end + 1, "")
        if not new and old[-1:] == [" "] and self.text.endswith(" ", 0, start):
            return self._exact_edit(start - 1, end - 1, "")
        return None

    def in_case(self, words: str, start: int, end: int) -> str:
        """New words for this place, with capitals if it is a heading in Title Case."""
        if not self._block.is_title_case:
            return words
        return capitals.title_case(words, self.text[start:end], self._block.conventions)

    def _exact_edit(self, start: int, end: int, text: str) -> Edit | None:
        if (written := escaped(text, self._reader)) is None:
            return None
        try:
            text = self._part.escape(written)
        except UnicodeError:
            return None
        if start == end:
            return self._insertion(start, text)
        found = self._editable_range(start, end)
        if found is None or (not text and self._is_all_of_a_style(start, end)):
            return None
        return (*found, text)

    def _insertion(self, index: int, text: str) -> Edit | None:
        """It goes beside a space if it can, and so outside a neighbour's link or emphasis."""
        before, after = (
            self._editable_range(index - 1, index),
            self._editable_range(index, index + 1),
        )
        places = [*([before[1]] if before else ()), *([after[0]] if after else ())]
        if not places:
            return None
        place = places[-1] if text.startswith(" ") else places[0]
        return place, place, text

    def _is_all_of_a_style(self, start: int, end: int) -> bool:
        styles = (self.spans.get(kind, []) for kind in (Kind.EMPHASIS, Kind.STRONG, Kind.LINK))
        return any((start, end) in overlapping(ranges, start, end) for ranges in styles)

    def _editable_range(self, start: int, end: int) -> Range | None:
        if PLACEHOLDER in self.text[start:end]:
            return None
        targets = self.spans.get(Kind.LINK_TARGET, []) if self._block.anchors else []
        if overlapping(targets, start, end):
            return None
        return self._source_range(start, end, editable=True)

    def _source_range(self, start: int, end: int, *, editable: bool) -> Range | None:
        if not 0 <= start < end <= len(self.text):
            return None
        if (found := self._block.offsets.source_range(start, end, editable=editable)) is None:
            return None
        found = found[0] + self._offset, found[1] + self._offset
        if overlapping(self._context.switched_off, *found):
            return None
        return self._context.contents.source_range(*found)

    def __repr__(self) -> str:
        return f"Paragraph({self.text!r}, start={self.start}, end={self.end})"
