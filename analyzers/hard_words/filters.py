"""The hard words that only the text around a sentence can excuse."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial

from wordfit.analyzers.filters import is_technical, ordinary_words, plain_facts
from wordfit.analyzers.hard_words.respelling import country_of, respelled
from wordfit.analyzers.rule import AnalyzedDocument, AnalyzedParagraph, PlacedFlag
from wordfit.prose import Kind

HINT_RULE = "unfamiliar-word"

_LETTERS_A_WORD = 6
# A wrong word is worth mending in these, but a hard one is not the writer's to change.
_FIXED_WORDING = Kind.QUOTATION | Kind.MENTION | Kind.TITLE | Kind.TERM | Kind.LINK_TARGET
_FEWEST_SPACES_IN_SPEECH = 2


def replaceable_words(analyzed: AnalyzedDocument, rule: str) -> Iterator[PlacedFlag]:
    """What is dropped here for want of a safe fix is left to a hint."""
    uses = Counter(analyzed.gather(_hard_lemmas))
    words = sum(each.characters for each in analyzed.paragraphs) / _LETTERS_A_WORD
    country = cache(partial(country_of, analyzed.document))
    technical = is_technical(analyzed.document)
    for placed in analyzed.gather(_safely_fixed, rule, technical, analyzed.checks_quotations):
        sentence, flag = placed
        if flag.usual_zipf is not None and _is_term_of_art(
            sentence.language, flag.usual_zipf, uses[flag.lemma], words
        ):
            continue
        if flag.spelling_varies:
            flag = respelled(flag, sentence.language, country(sentence.language))
            placed = PlacedFlag(sentence, flag)
        yield placed


def first_uses(analyzed: AnalyzedDocument, rule: str) -> Iterator[PlacedFlag]:
    """Of the words that the text nowhere explains."""
    done, names = set(analyzed.gather(_explained_lemmas)), analyzed.document.names
    technical = is_technical(analyzed.document)
    for lemma, word, placed in analyzed.gather(_uses, rule, technical, analyzed.checks_quotations):
        # A capital that opens a sentence tells nothing, but the same one inside another does.
        if lemma not in done and word not in names:
            done.add(lemma)
            yield placed


def _hard_lemmas(paragraph: AnalyzedParagraph) -> Iterator[str]:
    return (each.flag.lemma for each in paragraph.flags.get(HINT_RULE, ()))


def _explained_lemmas(paragraph: AnalyzedParagraph) -> Iterator[str]:
    hints = paragraph.flags.get(HINT_RULE, ())
    return (each.flag.lemma for each in hints if each.flag.is_explained or _is_marked_term(each))


def _safely_fixed(
    paragraph: AnalyzedParagraph, rule: str, technical: bool, checks_quotations: bool
) -> Iterator[PlacedFlag]:
    for placed in ordinary_words(paragraph, rule, technical):
        sentence, flag = placed
        is_safe = not flag.fixes or sentence.source_edits(flag.fixes[0].edits) is not None
        if is_safe and not _fixed(placed, checks_quotations):
            yield placed


def _uses(
    paragraph: AnalyzedParagraph, rule: str, technical: bool, checks_quotations: bool
) -> Iterator[tuple[str, str, PlacedFlag]]:
    """Those that may have a hint, each after its lemma and its spelling."""
    for placed in ordinary_words(paragraph, rule, technical):
        sentence, flag = placed
        if not _fixed(placed, checks_quotations) and sentence.source_range(*flag.reach):
            yield flag.lemma, sentence.text[flag.start : flag.end], placed


def _is_marked_term(placed: PlacedFlag) -> bool:
    return Kind.TERM in placed.sentence.paragraph.spans and Kind.TERM in placed.kinds


def _is_term_of_art(code: str, usual_zipf: float, uses: int, words: float) -> bool:
    """It is used often, and far more often than text in general would have it."""
    facts = plain_facts(code, "hard_words", "terms")
    expected: float = words * 10 ** (usual_zipf - 9)
    return uses >= max(facts["fewest_uses"], facts["times_the_usual_rate"] * expected)


def _fixed(placed: PlacedFlag, checks_quotations: bool) -> Kind:
    kinds = placed.kinds & _FIXED_WORDING
    if checks_quotations and Kind.QUOTATION in kinds:
        kinds &= ~(Kind.QUOTATION | Kind.MENTION) if _is_speech(placed) else ~Kind.QUOTATION
    return kinds


def _is_speech(placed: PlacedFlag) -> bool:
    """A short line of dialogue with no speaker looks like a mention, but is a sentence."""
    sentence, flag = placed
    quoted = (
        sentence.text[start:end].strip("\"'«»")
        for start, end, kind in sentence.spans
        if kind is Kind.QUOTATION and start <= flag.start < end
    )
    return any(text.count(" ") >= _FEWEST_SPACES_IN_SPEECH and text[0].isupper() for text in quoted)
