"""Makes a suspect's fix, and reads the mended sentence again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wordfit.analyzers.sentence import Phrase, Sentence, parse_together, tag_together
from wordfit.analyzers.wrong_words.suspects import Proposer, Suspect
from wordfit.models.catalogue.confusions import PREPOSITION
from wordfit.models.grammar.edits import Edit, apply_edits, match_case, shift_at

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
    proposed = {suspect: edits for suspect in suspects if (edits := edits_of(suspect))}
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


def edits_of(suspect: Suspect) -> tuple[Edit, ...]:
    """None at all if the sentence cannot take the fix."""
    phrase, form, confusion = suspect[:3]
    text, start, end = phrase.sentence.text, phrase.start, phrase.end
    inflection = phrase.sentence.language.inflection
    if " ".join([form, *text[end:].split()[:1]]) in inflection.contracted:
        return ()
    if not form or start == end:
        return _added_or_dropped(phrase, form)
    if text[end : end + 3].lower() == "n't":
        return ()
    edit = Edit(start, end, match_case(form, phrase.text))
    return tuple(inflection.replace(phrase.span, edit, confusion.right, confusion.right_pos) or ())


def _added_or_dropped(phrase: Phrase, form: str) -> tuple[Edit, ...]:
    """Where the sentence's first word changes, the capital stays with the first."""
    tokens, start, end = phrase.sentence.tokens, phrase.start, phrase.end
    text, following = tokens.text, tokens.index(end)
    if text[start - 1 : start] == " " and tokens.words[tokens.index(start) - 1][-1] not in '"(.!?:':
        return (Edit(start - 1, end if start < end else start - 1, f" {form}" if form else ""),)
    if text[start - 1 : start].isalnum():
        return (Edit(start, start, f" {form}"),)
    if following == len(tokens.words) or not tokens.words[following].isalpha():
        return ()
    next_start, next_end = tokens.bounds(following, following + 1)
    word = tokens.words[following]
    if not form:
        return (Edit(start, next_end, match_case(word, phrase.text[:1])),)
    is_name = Phrase(phrase.sentence, next_start, next_end).span[0].pos_ == "PROPN" or word == "I"
    return (
        Edit(start, next_end, f"{match_case(form, word[:1])} {word if is_name else word.lower()}"),
    )


def _reread(
    proposer: Proposer, proposed: dict[Suspect, tuple[Edit, ...]]
) -> list[tuple[Mended, list[Suspect]]]:
    """With the suspects that touch each fix."""
    fixed = {suspect: _fixed(suspect, edits) for suspect, edits in proposed.items()}
    tagged = tag_together(phrase.sentence for phrase in fixed.values())
    results = []
    for suspect, phrase in fixed.items():
        found = proposer.suspects(phrase.sentence, tagged[phrase.sentence], _FAINTEST_DOUBT)
        near = [
            s
            for s in found
            if s.phrase.start <= phrase.end + 1 and phrase.start <= s.phrase.end + 1
        ]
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
    """*Assisted to* becomes *attended*, and *said him* becomes *spoke to him*."""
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
