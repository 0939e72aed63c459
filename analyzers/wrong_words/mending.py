"""Makes a suspect's fix, and reads the mended sentence again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordfit.analyzers.sentence import Phrase, Sentence, parse_together, tag_together
from wordfit.analyzers.wrong_words.edits import edits_of, with_its_own_verb
from wordfit.analyzers.wrong_words.suspects import Proposer, Suspect
from wordfit.models.catalogue.confusions import PREPOSITION
from wordfit.models.grammar.edits import Edit, apply_edits, shift_at

_FAINTEST_DOUBT = 0.003


class Mended(NamedTuple):
    suspect: Suspect
    edits: tuple[Edit, ...]
    fixed: Phrase
    """The fix in the mended sentence. Where a word was dropped, the gap before the next."""
    doubt_left: float
    """The tagger's chance that the fix is wrong in its turn."""
    doubt_beside: float
    """The same for the places next to it."""


def mend(proposer: Proposer, suspects: Sequence[Suspect]) -> list[Mended]:
    """Leaves out those that cannot be made to agree. A word's preposition changes with it."""
    parse_together(suspect.phrase.sentence for suspect in suspects)
    proposed = {s: edits for s in map(with_its_own_verb, suspects) if (edits := edits_of(s))}
    first = _reread(proposer, proposed)
    frames = {
        each.suspect: (*each.edits, *more)
        for each, beside in first
        if (more := _frame_edits(each, beside))
    }
    again = {each.suspect: each for each, _ in _reread(proposer, frames)}
    mended = [again.get(each.suspect, each) for each, _ in first]
    parse_together(each.fixed.sentence for each in mended)
    return mended


def _reread(
    proposer: Proposer, proposed: dict[Suspect, tuple[Edit, ...]]
) -> list[tuple[Mended, list[Suspect]]]:
    """With the suspects that touch each fix, or the pronoun after it."""
    fixed = {suspect: _fixed(suspect, edits) for suspect, edits in proposed.items()}
    tagged = tag_together(phrase.sentence for phrase in fixed.values())
    results = []
    for suspect, phrase in fixed.items():
        found = proposer.suspects(phrase.sentence, tagged[phrase.sentence], _FAINTEST_DOUBT)
        end = phrase.sentence.language.syntax.past_a_pronoun(phrase.sentence.text, phrase.end)
        near = [s for s in found if s.phrase.start <= end + 1 and phrase.start <= s.phrase.end + 1]
        left = [s for s in near if _is_within(s.phrase, phrase)]
        beside = [s for s in near if s not in left]
        doubts = (max((s.doubt for s in group), default=0) for group in (left, beside))
        results.append((Mended(suspect, proposed[suspect], phrase, *doubts), beside))
    return results


def _fixed(suspect: Suspect, edits: Sequence[Edit]) -> Phrase:
    old = suspect.phrase
    sentence = Sentence(old.sentence.language, apply_edits(old.sentence.text, edits))
    start = edits[0].start + shift_at(edits[0].start, edits)
    start += sentence.text[start : start + 1] == " "
    length = (
        len(suspect.form)
        if sentence.text[start:].lower().startswith(suspect.form)
        else len(edits[0].text)
    )
    return Phrase(sentence, start, start + length)


def _is_within(inner: Phrase, outer: Phrase) -> bool:
    if outer.start == outer.end:
        return inner.start == inner.end == outer.start
    return outer.start <= inner.start < outer.end and inner.start < inner.end


def _frame_edits(mended: Mended, beside: Sequence[Suspect]) -> tuple[Edit, ...]:
    """*Assisted to* becomes *attended*, and *remembers me it* becomes *reminds me of it*."""
    if mended.suspect.confusion.rule == PREPOSITION:
        return ()
    shift = len(mended.fixed.sentence.text) - len(mended.suspect.phrase.sentence.text)
    last = max(edit.end for edit in mended.edits)
    least = mended.fixed.sentence.language.wrong_word_facts.sure_of_a_frame
    for other in beside:
        is_sure = other.confusion.rule == PREPOSITION and other.chance >= least
        if is_sure and other.phrase.start >= mended.fixed.end:
            edits = [Edit(a - shift, b - shift, text) for a, b, text in edits_of(other)]
            return tuple(edits) if all(edit.start >= last for edit in edits) else ()
    return ()
