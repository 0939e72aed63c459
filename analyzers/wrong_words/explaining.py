"""Turns a fix into a flag that teaches: its pattern, its reason and its cause."""

from __future__ import annotations

from wordfit.analyzers.results import Fix, Flag
from wordfit.analyzers.wrong_words.judge import preposition_lift
from wordfit.analyzers.wrong_words.mending import Mended
from wordfit.analyzers.wrong_words.patterns import Link, find_pattern, link_at
from wordfit.models.catalogue.confusions import PREPOSITION
from wordfit.models.catalogue.prepositions import Context
from wordfit.models.grammar.edits import Edit, apply_edits
from wordfit.models.language import Language

_LONGEST_PATTERN = 4


def flag_of(language: Language, fix: Mended, first_language: str | None) -> Flag:
    explain = _preposition_flag if fix.suspect.confusion.rule == PREPOSITION else _word_flag
    return explain(language, fix, first_language or "")


def _word_flag(language: Language, fix: Mended, first_language: str) -> Flag:
    phrase, _, (wrong, right, pos, _, rule, *_) = fix.suspect[:3]
    written, words = phrase.text, fix.edits[0].text
    if has_new_frame := fix.edits[-1].start >= phrase.end:
        start, end = _reach(fix.edits)
        written, words = phrase.sentence.text[start:end].strip(), _as_mended(fix, start, end)
    thing = language.syntax.object_of(fix.fixed.first_token) if pos == "v" else None
    nouns = [thing.lemma_.lower()] if thing is not None and thing.pos_ == "NOUN" else []
    # Where the verb's frame was wrong too, its object is not what chooses it.
    message = language.facts.messages[
        "collocation" if nouns and not has_new_frame else "near-synonym"
    ]
    confused = language.sets_by_error.get((wrong, right))
    return Flag(
        rule,
        phrase.start,
        phrase.end,
        message.format(word=written, fix=words, object=thing),
        wrong,
        (Fix(words, fix.edits),),
        (wrong, right),
        is_computing_term=wrong in language.computing_terms,
        reason=confused.notes[right] if confused else "",
        cause=confused.causes.get(wrong, {}).get(first_language, "") if confused else "",
        allowances=(*(f"{wrong} {noun}" for noun in nouns), f"{wrong} > {right}"),
    )


def _preposition_flag(language: Language, fix: Mended, first_language: str) -> Flag:
    (wrong, right), prepositions = fix.suspect.confusion[:2], language.prepositions
    link = link_at(language, fix.fixed.first_token, right)
    if len(fix.edits) > 1:
        # The preposition has moved away from its verb, which the parser may now miss.
        link = link._replace(before=link.first.doc[fix.suspect.phrase.first_token.i - 1])
    unlisted = None, _own_context(language, fix, link), link
    pattern, context, link = find_pattern(language, link, wrong) or unlisted
    start, end = _with_neighbour(fix)
    fix = fix._replace(edits=tuple(_starting_at(start, edit) for edit in fix.edits))
    cause = pattern.causes.get(first_language, "") if pattern and wrong in pattern.wrong else ""
    message = language.facts.messages["preposition" if right else "extra-preposition"]
    return Flag(
        PREPOSITION,
        start,
        end,
        message.format(pattern=_quoted(link, context), word=wrong),
        wrong or right,
        (Fix(_as_mended(fix, start, end), fix.edits),),
        (prepositions.name(context) if pattern else " ".join(filter(None, context)),),
        reason=pattern.note if pattern else _general_note(language, link),
        cause=cause or prepositions.merged_in(first_language, wrong, right),
        allowances=(" ".join(filter(None, _as_written(link, context, wrong))),),
    )


def _general_note(language: Language, link: Link) -> str:
    if link.preposition:
        return language.prepositions.notes[link.preposition]
    is_object = link.before.pos_ == "VERB" and language.syntax.object_of(link.before) == link.after
    note = language.facts.messages["direct-object"]
    return note.format(word=link.before.lemma_.lower()) if is_object else ""


def _own_context(language: Language, fix: Mended, link: Link) -> Context:
    """Where no pattern is listed, the counts say which side chooses."""
    lift = preposition_lift(language, fix.fixed, link.preposition)
    is_governed = lift > language.wrong_word_facts.lift_of_a_pattern
    # A time or a place chooses its own preposition, whatever comes before it.
    is_governed &= link.after.pos_ not in ("PROPN", "NUM") and link.before.i + 1 == link.first.i
    is_governed |= link.after.i <= link.first.i and bool(link.preposition)
    if not link.preposition and link.before.is_alpha and link.before != link.first:
        return Context(link.before.lower_, "", link.after.lower_)
    if is_governed and link.before.i < link.first.i:
        return Context(link.before.lemma_.lower(), link.preposition, "")
    return Context("", link.preposition, link.after.lower_)


def _as_written(link: Link, context: Context, wrong: str) -> Context:
    """With no preposition, it takes both its neighbours to name the error."""
    if wrong:
        return Context(context.before, wrong, context.after and link.after.lemma_.lower())
    return Context(link.before.lemma_.lower(), "", link.after.lemma_.lower())


def _quoted(link: Link, context: Context) -> str:
    """The pattern in the writer's own words: *depend on*, *in July*, *arrive in Ireland*."""
    doc, first = link.first.doc, link.first.i
    words = [link.preposition] if link.preposition else []
    first += len(words)
    if context.after and link.after.i >= first:
        # "On May" would be wrong without its day.
        has_day = link.after.is_title and any(t.like_num for t in doc[link.after.i + 1 :][:1])
        between = doc[first : link.after.i + 1 + has_day]
        words.append(between.text if len(between) <= _LONGEST_PATTERN else f"… {link.after.text}")
    if context.before:
        is_apart = link.before.i + 1 < link.first.i
        words.insert(0, f"{context.before} …" if is_apart else context.before)
    return " ".join(words)


def _reach(edits: tuple[Edit, ...]) -> tuple[int, int]:
    return min(edit.start for edit in edits), max(edit.end for edit in edits)


def _with_neighbour(fix: Mended) -> tuple[int, int]:
    """A missing or extra word is shown with the word before it, or else the one after."""
    phrase, (start, end) = fix.suspect.phrase, _reach(fix.edits)
    tokens = phrase.sentence.tokens
    if (phrase.text and fix.suspect.form) or end > phrase.end:
        return start, end
    before, after = tokens.index(phrase.start) - 1, tokens.index(phrase.end)
    is_name = before > 0 and not tokens.words[before].islower()
    if (is_name or not tokens.words[before].isalnum()) and "".join(
        tokens.words[after : after + 1]
    ).isalnum():
        return min(phrase.start, tokens.starts[after]), tokens.bounds(after, after + 1)[1]
    return tokens.text.rfind(" ", 0, tokens.starts[before] + 1) + 1, end


def _starting_at(start: int, edit: Edit) -> Edit:
    """A word comes or goes with the space before it; but after it, if the mark starts there."""
    return Edit(start, edit.end + 1, f"{edit.text} "[1:]) if edit.start == start - 1 else edit


def _as_mended(fix: Mended, start: int, end: int) -> str:
    """What the stretch becomes."""
    text = fix.suspect.phrase.sentence.text
    inside = [edit for edit in fix.edits if edit.end >= start]
    lead = min([start, *(edit.start for edit in inside)])
    mended = apply_edits(text[:end], inside)
    return mended[lead:].strip()
