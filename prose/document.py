"""A text as its sentences."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from wordfit.prose.contents import with_line_feeds
from wordfit.prose.context import Context
from wordfit.prose.errors import UnreadableText
from wordfit.prose.formats import format_of
from wordfit.prose.paragraph import Paragraph
from wordfit.prose.sections import read_sections
from wordfit.prose.segmenter import Segmenter
from wordfit.prose.sentence import Sentence
from wordfit.prose.spans import Range, overlapping
from wordfit.prose.switches import Switch, switched_off

LONGEST_TEXT = 20_000_000
# Some lexers take quadratic time in a line's length.
LONGEST_LINE_OF_CODE = 10_000


class Document:
    """Its prose, without the paragraphs that `wordfit:` comments switch off."""

    def __init__(self, paragraphs: list[Paragraph], context: Context, segmenter: Segmenter) -> None:
        self.source = context.source
        self.paragraphs = paragraphs
        self._context = context
        self._segmenter = segmenter

    @cached_property
    def sentences(self) -> list[Sentence]:
        """In order, in whatever language. A footnote follows the paragraph that holds it."""
        # Two threads must get the same objects, since they serve as keys.
        made: list[Sentence] = vars(self).setdefault(
            "sentences", self.sentences_of(self.paragraphs)
        )
        return made

    @cached_property
    def languages(self) -> Counter[str]:
        """How many characters of prose are in each."""
        characters: Counter[str] = Counter()
        for segments in self._segmenter.segment(each.text for each in self.paragraphs):
            for start, end, language in segments:
                characters[language] += end - start
        return characters

    @property
    def is_manual(self) -> bool:
        """Whether it is about software: a source file, or code in one paragraph of ten."""
        return self._context.is_manual

    @property
    def is_mathematical(self) -> bool:
        """Whether it has several formulas, in one paragraph of ten."""
        return self._context.is_mathematical

    @property
    def names(self) -> set[str]:
        """The words that have a capital inside some sentence."""
        return self._context.names

    def sentence_at(self, offset: int) -> tuple[Sentence, int] | None:
        """The sentence that has the source's character at this offset, and its index there."""
        around = [each for each in self.paragraphs if each.start <= offset < each.end]
        for sentence in self.sentences_of(around[::-1]):
            if (index := sentence.index_at(offset)) is not None:
                return sentence, index
        return None

    def sentences_of(self, paragraphs: Sequence[Paragraph]) -> list[Sentence]:
        segments = self._segmenter.segment(paragraph.text for paragraph in paragraphs)
        return [
            Sentence(paragraph, *segment)
            for paragraph, own in zip(paragraphs, segments, strict=True)
            for segment in own
        ]


def read(text: str, markup: str, segmenter: Segmenter) -> Document:
    """Raises `UnreadableText` for an unknown markup, or past a limit."""
    file_format = format_of(markup)
    contents = file_format.contents(text)
    if (length := len(contents.text)) > LONGEST_TEXT:
        raise UnreadableText(
            f"The text has {length:,} characters; the limit is {LONGEST_TEXT:,}. Split it."
        )
    lines = with_line_feeds(contents.text)
    if file_format.is_source:
        _require_short_lines(lines)
    sections = read_sections(lines, contents.parts, file_format, segmenter.conventions)
    switches = (
        Switch(start + offset, end + offset, command)
        for offset, section, _ in sections
        for start, end, command in section.switches
    )
    off = switched_off(lines, switches)
    context = Context(text, contents, [each for _, each, _ in sections], off, file_format.module)
    paragraphs = [
        Paragraph(block, offset, part, context)
        for offset, section, part in sections
        for block in section.blocks
        if not (off and _is_within(off, block.start + offset, block.end + offset))
    ]
    return Document(paragraphs, context, segmenter)


def _require_short_lines(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) - line.endswith("\r") > LONGEST_LINE_OF_CODE:
            raise UnreadableText(
                f"Line {number} is longer than {LONGEST_LINE_OF_CODE:,} characters, "
                "the limit for source code."
            )


def _is_within(ranges: list[Range], start: int, end: int) -> bool:
    return any(first <= start and end <= last for first, last in overlapping(ranges, start, end))
