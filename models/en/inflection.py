"""English inflection, and *a* or *an*."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from wordfit.models.en.word_forms import guessed_forms, listed_forms, listed_lemmas
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import UNIVERSAL_POS, Inflection

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_TAGS = {
    "n": ("NNS",),
    "v": ("VBZ", "VBG", "VBD", "VBN"),
    "a": ("JJR", "JJS"),
    "r": ("RBR", "RBS"),
}
# Where lemminflect's first form is not the everyday one, or it has none.
_EVERYDAY = {
    ("person", "NNS"): ("people", "persons"),
    ("lie", "VBD"): ("lay", "lied"),
    ("lie", "VBN"): ("lain", "lied"),
    ("beat", "VBN"): ("beaten",),
    ("show", "VBN"): ("shown", "showed"),
    ("get", "VBN"): ("got", "gotten"),
    ("far", "JJR"): ("farther", "further"),
    ("fit", "VBD"): ("fitted", "fit"),
    ("be", ""): ("be", "am", "are"),
    ("be", "VBD"): ("was", "were"),
}
_VOWEL_SOUND = re.compile(
    r"hour|hon(?:est|ou?r)|heir|un(?:im|in|id(?!ir)|an(?!im))|"
    r"(?!eu|ewe|one\b|once|uni|unanim|u[bcfklrstv][aeiou])[aeiou]"
)
_SEPARABLE_FROM_A_PREPOSITION = frozenset(
    "turn switch put try pass take bring hand fill let send give think knock talk".split()  # noqa: SIM905
)
_NEVER_COUNTED = frozenset(
    "advice information furniture equipment luggage baggage homework housework news progress "  # noqa: SIM905
    "evidence weather money traffic fun luck scenery machinery clothing jewellery jewelry music "
    "laughter feedback software".split()
)
_PREPOSITIONS = frozenset({"of", "in", "for", "to", "on", "with", "at", "by", "from"})
_RELATIVES = ("who", "that", "which")
_AFTER_A_HEAD = _PREPOSITIONS.union(_RELATIVES, ("you", "we", "they"))
_CLAUSE_VERB = re.compile(rf"( (?:{'|'.join(_RELATIVES)}) )(\w+s)\b")


class EnglishInflection(Inflection):
    def forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        return _forms(lemma, pos)

    def lemmas(self, form: str, pos: str) -> Sequence[str]:
        return _lemmas(form).get(UNIVERSAL_POS.get(pos, ""), ())

    def tag(self, token: Token, lemma: str, pos: str) -> str:
        forms = self.forms(lemma, pos)
        tags = [tag for tag, spellings in forms.items() if token.lower_ in spellings]
        if token.tag_ in tags:
            return token.tag_
        if "VBN" in tags and "" not in tags and token.pos_ != "VERB":
            return "VBN"
        if tags:
            return tags[0]
        return token.tag_ if token.tag_ in _TAGS.get(pos, ()) else ""

    def counterparts(self, tag: str, pos: str, other_pos: str) -> Sequence[str]:
        if pos == other_pos:
            return [tag]
        if tag in ("JJR", "JJS", "RBR", "RBS"):
            return [other_pos.replace("a", "JJ").replace("r", "RB") + tag[-1]]
        return ["", *_TAGS[other_pos]] if other_pos in ("n", "v") else [""]

    def inflect(self, lemma: str, pos: str, tag: str) -> str | None:
        has_two_heads = " or " in lemma or " and " in lemma
        return None if tag and has_two_heads else super().inflect(lemma, pos, tag)

    def phrase_forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        """A relative clause follows its noun into the plural: *people who claim*."""
        forms = dict(super().phrase_forms(lemma, pos))
        if "NNS" in forms and " " in lemma:
            forms["NNS"] = [_CLAUSE_VERB.sub(_plural_verb, form) for form in forms["NNS"]]
        return forms

    def head(self, words: Sequence[str], pos: str) -> int:
        if pos == "v":
            return 0
        return next(
            (i - 1 for i, word in enumerate(words) if i and word in _AFTER_A_HEAD), -1
        ) % len(words)

    def replace(self, span: Span, edit: Edit, lemma: str, pos: str) -> list[Edit] | None:
        """A pronoun goes before a phrasal verb's particle: *speed it up*."""
        edits = super().replace(span, edit, lemma, pos)
        verb, _, particle = edit.text.partition(" ")
        if edits is None or pos != "v" or not _is_separable(lemma):
            return edits
        for word in span.doc[span.end : span.end + 1]:
            is_pronoun = word.tag_ == "PRP" or (word.pos_ == "PRON" and word.tag_ == "DT")
            if is_pronoun and word.dep_ in ("dobj", "dative", "pobj"):
                end = word.idx + len(word)
                return [edit._replace(text=verb), *edits[1:], Edit(end, end, f" {particle}")]
        return edits

    def agree(self, span: Span, lemma: str, pos: str, form: str) -> list[Edit] | None:
        before = [
            token for token in span.doc[max(0, span.start - 2) : span.start] if not token.is_quote
        ]
        previous = before[-1] if before else None
        # The form of "be" would depend on the subject, which a tag does not hold.
        if lemma.startswith("be ") and span[0].tag_ in ("VBP", "VBD"):
            return None
        if pos == "n" and span[-1].tag_ == "NN" and _is_plural(form) and _shows_singular(span.root):
            return None
        if previous is None:
            return []
        if pos == "n" and lemma in _NEVER_COUNTED and (dropped := _without_a(span.root)):
            return dropped
        if pos in "ar" and previous.lower_ in ("more", "most") and _compares_by_ending(lemma, pos):
            return None
        # A capital A inside a sentence is a name, as in "Plan A".
        is_name = previous.text == "A" and previous.pos_ != "DET"
        article = "an" if _VOWEL_SOUND.match(form.lower()) else "a"
        if previous.lower_ not in ("a", "an") or previous.lower_ == article or is_name:
            return []
        model = span.text if previous.text == "A" and span.text.isupper() else previous.text
        return [Edit(previous.idx, previous.idx + len(previous), match_case(article, model))]


def _without_a(noun: Token) -> list[Edit]:
    """*A good advice* is *good advice*. A sentence keeps its capital with *some*."""
    articles = (t for t in noun.lefts if t.lower_ in ("a", "an") and t.dep_ == "det")
    return [
        Edit(t.idx, t.idx + len(t), "Some") if t.is_title else Edit(t.idx, t.nbor().idx, "")
        for t in articles
    ]


def _is_separable(phrasal_verb: str) -> bool:
    """*Turn it on*, but *rely on it*."""
    verb, _, particle = phrasal_verb.partition(" ")
    if particle in ("on", "in", "over"):
        return verb in _SEPARABLE_FROM_A_PREPOSITION
    return particle in (
        "up",
        "down",
        "out",
        "off",
        "away",
        "back",
        "aside",
        "apart",
        "together",
        "forward",
    )


def _plural_verb(clause: re.Match[str]) -> str:
    verb = clause[2]
    plural = {"is": "are", "was": "were"}.get(verb) or _lemmas(verb).get("VERB", (verb,))[0]
    return clause[1] + plural


def _shows_singular(noun: Token) -> bool:
    determiners = ("a", "an", "this", "that", "each", "every", "one", "another", "much", "little")
    is_counted = any(word.lower_ in determiners for word in noun.lefts)
    return is_counted or noun.dep_ in ("nsubj", "nsubjpass", "attr", "compound")


def _is_plural(noun: str) -> bool:
    """Some substitutes are listed in the plural: *profits*, *people*."""
    singulars = _lemmas(noun).get("NOUN", ())
    return noun == "people" or (noun.endswith("s") and bool(singulars) and singulars[0] != noun)


def _compares_by_ending(lemma: str, pos: str) -> bool:
    """*Bigger*, never *more big*."""
    syllables = len(re.findall("[aeiouy]+", lemma.removesuffix("e")))
    is_short = syllables == 1 or (syllables == 2 and pos == "a" and lemma.endswith("y"))
    return is_short and len(_forms(lemma, pos)) > 1


_lemmas = lru_cache(maxsize=20_000)(listed_lemmas)


@lru_cache(maxsize=20_000)
def _forms(lemma: str, pos: str) -> dict[str, tuple[str, ...]]:
    forms = {"": _EVERYDAY.get((lemma, ""), (lemma,))}
    if pos == "n" and _is_plural(lemma):
        return forms | {"NNS": (lemma,)}
    if pos in _TAGS:
        known = listed_forms(lemma, UNIVERSAL_POS[pos])
        if not known and pos in "nv":
            known = guessed_forms(lemma, UNIVERSAL_POS[pos])
        known.setdefault("VBN", known.get("VBD", ()))
        for tag in ("VBD", "VBN"):
            # "Spoiled" suits every reader, and "spoilt" only some.
            if len(spellings := known.get(tag, ())) > 1 and spellings[0] == f"{lemma}t":
                known[tag] = spellings[::-1]
        # Many plurals are listed with the singular as a second spelling.
        plurals = known.get("NNS", ())
        known["NNS"] = plurals[:1] + tuple(form for form in plurals[1:] if form != lemma)
        forms |= {tag: _EVERYDAY.get((lemma, tag), known.get(tag, ())) for tag in _TAGS[pos]}
    return {tag: spellings for tag, spellings in forms.items() if spellings}
