"""Splits a block's text into sentences, in English, Spanish and Dutch."""

from __future__ import annotations

import re

from wordfit.prose.block import Span
from wordfit.prose.normalise import PLACEHOLDER

# These lead into a name or an example, so they never end a sentence.
_LEADING = re.compile(
    r"""mr|mrs|ms|mx|messrs|dr|prof|rev|hon|capt|lt|sgt|cmdr|mt|vs|cf|viz|e\.g|i\.e|eg|ie
    |sr|sra|srta|sres|dra|dña|lic|ing|ej|p\.ej|avda|ee
    |dhr|mevr|mw|drs|ir|bijv|bv|o\.a|d\.w\.z|m\.b\.t|i\.p\.v|t\.o\.v|zgn|vgl|nl""",
    re.VERBOSE | re.IGNORECASE,
)
# These end a sentence only if a typical first word follows.
_ABBREVIATION = re.compile(
    r"""(?:[^\W\d]{1,2}\.)+[^\W\d]|[A-Z]|[vpc]|Gen|Col|Gov|Sen|Rep|Pres|Sat|Sun|Mon|Wed|Mar
    |(?i:etc|al|inc|ltd|co|corp|bros|jr|st|ave|blvd|rd|dept|univ|approx|ca|esp|incl|resp|ft|oz|lbs?
    |jan|feb|apr|jun|jul|aug|sept?|oct|nov|dec|tues?|thu|thurs|fri|ibid|pp|eds?|eqs?|vols?
    |uu|uds?|vds?|pág|págs|núm|aprox|cía|enz|blz|nr|evt|excl|mln|mld)""",
    re.VERBOSE,
)
# These are abbreviations before a number, and may be words elsewhere.
_NUMBERING = re.compile(r"nos?|figs?|sec|ch|chap|art|ref|tab|op|para|cap|tel|ver|min|max", re.I)
_FIRST_WORD = re.compile(
    r"""(?:A|An|The|This|That|These|Those|There|Then|I|You|He|She|It|We|They|My|Your|His|Her|Its|Our
    |Their|And|But|So|Yet|However|If|When|While|What|Why|How|Who|In|On|At|As|For|To|After|Some|Many
    |Please|See|Use|Note|El|La|Los|Las|Un|Una|Es|En|Pero|Por|Se|No|Yo|Este|Esta|Esto
    |De(?![ ][A-Z])|Het|Een|Dit|Dat|Deze|Er|Ik|Je|Hij|Zij|Ze|Wij|Maar)\b(?!\.)""",
    re.VERBOSE,
)
_POSSIBLE_END = re.compile(
    r"""(?<![.!?…])([.!?…]++)((?:["')\]»]|\[\d+\])*+) (?=(["'(\[«¿¡—]*+).)"""
)
_CLITIC = re.compile(r"'[stnk][ -][A-Z]")  # 's Avonds, 't Is


def starts_like_a_sentence(text: str, start: int = 0) -> bool:
    """Whether the word at `start` is a capitalised function word, and so no name."""
    return _FIRST_WORD.match(text, start) is not None


def _is_end(text: str, start: int, match: re.Match[str]) -> bool:
    stop, closers, openers = match.groups()
    following = match.end(3)
    if text[following].islower() and not _CLITIC.match(text, match.end()):
        # Learners leave out capitals, but "Why?" she asked is one sentence.
        if closers or openers or stop not in (".", "?", "!"):
            return False
    elif text[following] in ".,;:":
        return False
    if stop != ".":
        return not (stop in ("...", "…") and text.startswith(("I ", "I'"), following))

    word_start = max(start, text.rfind(" ", start, match.start()) + 1)
    word = text[word_start : match.start()].lstrip("\"'([«¿¡")
    if _LEADING.fullmatch(word) and not (word.isupper() and word not in ("EE", "MR", "MRS", "DR")):
        return False
    if word == "I" and word_start > start:  # Far more often the pronoun than an initial.
        return True
    if _ABBREVIATION.fullmatch(word):
        return starts_like_a_sentence(text, following)
    if _NUMBERING.fullmatch(word):
        return not (text[following].isdigit() or text[following] == PLACEHOLDER)
    is_item_number = word_start == start and word.replace(".", "").isdigit()
    return not is_item_number and (word != "" or text[following].isalpha())


def sentence_spans(text: str) -> list[Span]:
    """Where each sentence of a block's text starts and ends."""
    spans, start = [], 0
    for match in _POSSIBLE_END.finditer(text):
        if _is_end(text, start, match):
            spans.append((start, match.end(2)))
            start = match.end()
    if start < len(text):
        spans.append((start, len(text)))
    return spans
