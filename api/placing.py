"""Turns a flag in a sentence into a finding in the source."""

from __future__ import annotations

from collections.abc import Sequence

from wordfit.analyzers.results import Flag
from wordfit.findings import Finding
from wordfit.models.grammar import Edit, apply_edits
from wordfit.outline import Part
from wordfit.prose import Block


def place(flag: Flag, source: str, block: Block, part: Part) -> Finding | None:
    """None where the word cannot be changed without harm to its markup."""
    word = block.source_range(part.start + flag.start, part.start + flag.end)
    if word is None:
        return None
    fixes = [
        edits
        for fix in flag.fixes
        if (edits := _in_source(fix, word, block, part.start)) is not None
    ]
    if flag.fixes and (not fixes or fixes[0][0].text != flag.fixes[0][0].text):
        return None
    start = min([word[0], *(edit.start for fix in fixes for edit in fix)])
    end = max([word[1], *(edit.end for fix in fixes for edit in fix)])
    return Finding(
        start,
        end,
        source[start:end],
        flag.rule,
        flag.message,
        [_apply(fix, source, start, end) for fix in fixes],
        alternatives=[fix[0].text for fix in fixes],
        lemma=flag.lemma,
        lesson_words=(flag.lemma, flag.fix_lemma),
        sentence=block.text[part.start : part.end],
        sentence_offset=flag.start,
        language=part.language,
    )


def _in_source(
    fix: Sequence[Edit], word: tuple[int, int], block: Block, offset: int
) -> list[Edit] | None:
    edits = [Edit(*word, fix[0].text)]
    for edit in fix[1:]:
        span = block.source_range(offset + edit.start, offset + edit.end)
        if span is None:
            return None
        edits.append(Edit(*span, edit.text))
    return edits


def _apply(fix: Sequence[Edit], source: str, start: int, end: int) -> str:
    """Markup between the edits, as in `an **enormous`, is carried over as it is."""
    local = [Edit(edit.start - start, edit.end - start, edit.text) for edit in fix]
    return apply_edits(source[start:end], local)
