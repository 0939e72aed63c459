"""Spanish inflection, and the agreement of a noun's determiners and adjectives."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from wordfit.models.es.people import UNACCENTED, People
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.form_table import FormTable
from wordfit.models.grammar.inflection import PHRASE
from wordfit.models.tables import load_table

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

PERSONS = ("1s", "2s", "3s", "1p", "2p", "3p")
TENSES = (
    "present",
    "preterite",
    "imperfect",
    "future",
    "conditional",
    "subjunctive",
    "past-subjunctive",
)
TAGS = {
    "n": ("plural",),
    "a": ("fs", "mp", "fp"),
    "v": (
        *(f"{tense} {person}" for tense in TENSES for person in PERSONS),
        "gerund",
        *(f"participle {ending}" for ending in ("ms", "fs", "mp", "fp")),
        "imperative",
    ),
}
CLITICS = ("se", "lo", "la", "los", "las", "le", "les", "me", "te", "nos")
_UNKNOWN_FORM = "?"
_DETERMINERS = [
    pair.split("/")
    for pair in "el/la los/las un/una unos/unas este/esta estos/estas ese/esa esos/esas "  # noqa: SIM905
    "aquel/aquella aquellos/aquellas otro/otra otros/otras todo/toda todos/todas mucho/mucha "
    "muchos/muchas poco/poca pocos/pocas nuestro/nuestra nuestros/nuestras vuestro/vuestra "
    "vuestros/vuestras algún/alguna algunos/algunas ningún/ninguna varios/varias ambos/ambas "
    "tanto/tanta tantos/tantas cuyo/cuya cuyos/cuyas dicho/dicha dichos/dichas mismo/misma "
    "mismos/mismas cierto/cierta ciertos/ciertas demasiado/demasiada demasiados/demasiadas".split()
]
_IN_GENDER = {word: dict(zip("mf", pair, strict=True)) for pair in _DETERMINERS for word in pair}
_SAME_IN_BOTH = re.compile(
    r"(?:mi|tu|su)s?|cada|cualquier|tal(?:es)?|qué|más|menos|demás|\d+|dos|tres"
)
# These feminine nouns start with a stressed a, and take "el" and "un".
TAKE_EL = re.compile(
    "agua|águila|ala|alma|alza|ama|ansia|área|arma|arca|asma|aula|ave|acta|habla|hacha|hada|hambre"
)
_BEFORE_NOUN = {
    "grande": "gran",
    "bueno": "buen",
    "malo": "mal",
    "primero": "primer",
    "tercero": "tercer",
}
_CONTRACTIONS = {"del": "de", "al": "a"}
_WITH_EL = {preposition: joined for joined, preposition in _CONTRACTIONS.items()}
_NOUN_LINKS = ("a", "al", "bajo", "de", "del", "el", "en", "por", "sin")
_PRONOUNS = f"(?:{'|'.join(CLITICS)}){{1,2}}$"
_ONLY_PRONOUNS = re.compile(_PRONOUNS)
_TAKE_PRONOUNS = ("gerund", "subjunctive 3s", "subjunctive 3p", "subjunctive 1p", "imperative")
_SYLLABLE_VOWEL = re.compile("[aeo]|(?<![aeo])[iu](?![aeiou])")
_ACCENTED = str.maketrans("aeiou", "áéíóú")
# The tags of a noun for a woman, each with the tag that a man's would have.
_OF_A_WOMAN = {"fs": "", "fp": "plural"}
# A regular word of each kind, as its stem and its ending.
_REGULAR = {
    "n": (("casa", ""),),
    "a": (("alt", "o"), ("grand", "e")),
    "v": (("habl", "ar"), ("com", "er"), ("viv", "ir")),
}
# What the table has in place of "pagarlo", "pagárselo", "pagase" and the law's "pagare".
_UNLISTED_VERB_FORMS = [
    (re.compile(pattern), listed)
    for pattern, listed in (
        (f"(?<=r){_PRONOUNS}", ""),
        (f"ár{_PRONOUNS}", "ar"),
        (f"ér{_PRONOUNS}", "er"),
        (f"ír{_PRONOUNS}", "ir"),
        ("(?<=[ae])[sr]e(?=n?$)", "ra"),
    )
]


class SpanishInflection(FormTable):
    contracted = MappingProxyType({f"{word} el": joined for word, joined in _WITH_EL.items()})

    def __init__(self) -> None:
        table = load_table(Path(__file__).parent / "trained" / "forms.npz")
        super().__init__(TAGS, table.words("lines"))
        self._genders = dict.fromkeys(table.words("masculine"), "m")
        self._genders |= dict.fromkeys(table.words("feminine"), "f")
        self._people = People(Path(__file__).parent / "written" / "people.txt")
        self._genders |= dict.fromkeys(self._people.feminines, "m")

    def forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        if pos == "v" and lemma.endswith("se"):
            # The pronoun would have to be placed before any other form.
            return {"": [lemma], "+se": [lemma]}
        forms = super().forms(lemma, pos)
        return {**forms, **{f"+{c}": [lemma + c] for c in CLITICS}} if pos == "v" else forms

    def lemmas(self, form: str, pos: str) -> Sequence[str]:
        if pos == "n" and (masculine := self._people.masculines.get(form)):
            return [masculine]
        found = super().lemmas(form, pos)
        if found or pos != "v":
            return found
        for pattern, listed in _UNLISTED_VERB_FORMS:
            if pattern.search(form) and (found := super().lemmas(pattern.sub(listed, form), pos)):
                return found
        return list(dict.fromkeys(lemma for lemma, _ in self._read_with_pronouns(form)))

    def _read_with_pronouns(self, form: str) -> Iterator[tuple[str, str]]:
        """The lemmas and tags of a gerund or a command with its pronouns."""
        if form == form.translate(UNACCENTED):
            return
        for cut in (cut for cut in range(len(form)) if _ONLY_PRONOUNS.match(form, cut)):
            # "Envíese" keeps the accent of "envíe", and "remítase" gains one.
            for verb in dict.fromkeys([form[:cut], form[:cut].translate(UNACCENTED)]):
                for lemma in super().lemmas(verb, "v"):
                    forms = self.forms(lemma, "v")
                    tags = (tag for tag in _TAKE_PRONOUNS if verb in forms.get(tag, ()))
                    yield from ((lemma, f"{tag}+{form[cut:]}") for tag in tags)

    def phrase_forms(self, lemma: str, pos: str) -> Mapping[str, Sequence[str]]:
        words = lemma.split()
        if len(words) > 1 and pos == PHRASE and (joined := _WITH_EL.get(words[-1])):
            return {"": [lemma], "+el": [" ".join([*words[:-1], joined])]}
        if len(words) > 1 and pos == "n":
            # In "bienes inmuebles" and "recursos de alzada", all before a preposition agrees.
            agreeing = list(takewhile(lambda word: word not in _NOUN_LINKS, words))
            plural = [*map(self._plural, agreeing), *words[len(agreeing) :]]
            return {"": [lemma], "plural": [" ".join(plural)]}
        return super().phrase_forms(lemma, pos)

    def _plural(self, word: str) -> str:
        """Of a noun, or of an adjective in either gender."""
        if word[-1] in "aeo":
            return f"{word}s"
        forms = self.forms(word, "n").get("plural") or self.forms(word, "a").get("mp")
        return forms[0] if forms else word

    def tag(self, token: Token, lemma: str, pos: str) -> str:
        if pos == "n" and (feminine := self._people.tag(token.lower_, lemma)):
            return feminine
        tags = self.tags(token, lemma, pos) or self._tags_by_ending(token.lower_, lemma, pos)
        if not tags:
            return "" if token.lower_ == lemma else _UNKNOWN_FORM
        if pos == "a":
            # "Ingente" shows no gender, but its substitute may have to.
            noun = token.head if token.dep_ in ("amod", "conj") else _subject(token)
            while noun is not None and noun.pos_ == "ADJ" and noun.dep_ in ("amod", "conj"):
                noun = noun.head
            is_feminine = noun is not None and self._gender_here(noun) == "f"
            return next((tag for tag in tags if tag.startswith("f") == is_feminine), tags[0])
        if pos == "n":
            number = "plural" if "plural" in tags and "Number=Plur" in token.morph else tags[0]
            is_woman = lemma in self._people.common and self._gender_here(token) == "f"
            return ("fp" if number else "fs") if is_woman else number
        person = "".join(token.morph.get("Person", [])) or "3"
        mood = (
            "imperative"
            if "Mood=Imp" in token.morph
            else "pret"
            if "Tense=Past" in token.morph
            else ""
        )
        return max(tags, key=lambda tag: (bool(mood) and tag.startswith(mood), person in tag))

    def _tags_by_ending(self, form: str, lemma: str, pos: str) -> list[str]:
        """For a verb with its pronouns, and for a word that the table lacks."""
        readings = self._read_with_pronouns(form) if pos == "v" else ()
        if tags := [tag for verb, tag in readings if verb == lemma]:
            return tags
        if super().forms(lemma, pos).keys() != {""}:
            return []
        endings = [
            (forms[0].removeprefix(stem), tag)
            for stem, ending in _REGULAR.get(pos, ())
            for tag, forms in self.forms(stem + ending, pos).items()
            if form.endswith(forms[0].removeprefix(stem))
        ]
        longest = max((len(ending) for ending, _ in endings), default=0)
        return [tag for ending, tag in endings if len(ending) == longest]

    def agree(self, span: Span, lemma: str, pos: str, form: str) -> list[Edit] | None:
        token = span[0]
        edits: list[Edit] | None = []
        if pos == "n":
            edits = self._agree_with_noun(token, lemma.split()[0], form.split()[0])
        is_before_noun = pos == "a" and token.dep_ == "amod" and token.head.i > token.i
        if is_before_noun and (form in _BEFORE_NOUN or " " in form):
            return None
        following = span.doc[span.end : span.end + 1].text.lower()
        if form.split()[-1] in _CONTRACTIONS.values() and following == "el":
            return None
        previous = span.doc[span.start - 1] if span.start else None
        if edits is not None and previous is not None and previous.pos_ == "CCONJ":
            spelled = {"y": "ye", "e": "ye", "o": "ou", "u": "ou"}.get(previous.lower_)
            if spelled is not None:
                clashes = re.match(r"h?[ií](?![aeo])" if spelled == "ye" else r"h?[oó]", form)
                edits += _change(previous, spelled[bool(clashes)])
        return edits

    def inflect(self, lemma: str, pos: str, tag: str) -> str | None:
        bare, _, pronouns = tag.partition("+")
        if bare and pronouns:
            verb, space, rest = (super().inflect(lemma, pos, bare) or "").partition(" ")
            joined = _with_pronouns(verb, pronouns)
            return joined and joined + space + rest
        if pos == "n" and tag in _OF_A_WOMAN:
            return self._for_a_woman(lemma, tag)
        # In "muy grande" it is the last word that agrees; "de acuerdo" never does.
        if pos == "a" and " " in lemma and tag != _UNKNOWN_FORM:
            first, rest = lemma.split(" ", 1)
            if first in ("de", "del", "en", "sin", "con", "a", "por"):
                return lemma
            if first in ("muy", "poco", "no", "más", "mal", "bien"):
                inflected = super().inflect(rest, pos, tag)
                return inflected and f"{first} {inflected}"
        # Only the head of a phrase inflects, which would leave "seres vivo".
        is_whole = pos == "v" or not tag or lemma.split()[1:2] in ([], ["de"])
        return super().inflect(lemma, pos, tag) if is_whole else None

    def _for_a_woman(self, lemma: str, tag: str) -> str | None:
        """*Presidenta*, *líder* or *persona*, but never a man's noun."""
        noun, space, rest = lemma.partition(" ")
        if forms := self._people.feminines.get(noun):
            return forms[tag] + space + rest if rest.split()[:1] in ([], ["de"]) else None
        fits = noun in self._people.common or self._genders.get(noun) == "f"
        return self.inflect(lemma, "n", _OF_A_WOMAN[tag]) if fits else None

    def _gender_here(self, noun: Token) -> str | None:
        lemmas = self.lemmas(noun.lower_, "n")
        if noun.lower_ in self._people.masculines:
            return "f"
        if not self._people.common.isdisjoint(lemmas):
            return "f" if any(map(self._is_feminine, _modifiers(noun))) else "m"
        known = (self._genders.get(lemma) for lemma in lemmas)
        tagged = "".join(noun.morph.get("Gender", []))[:1].lower()
        return next(filter(None, known), tagged or None)

    def _is_feminine(self, modifier: Token) -> bool:
        word = modifier.lower_
        if word in _IN_GENDER:
            return _IN_GENDER[word]["f"] == word
        tags = [tag for lemma in self.lemmas(word, "a") for tag in self.tags(modifier, lemma, "a")]
        return bool(tags) and all(tag.startswith("f") for tag in tags)

    def _agree_with_noun(self, noun: Token, lemma: str, form: str) -> list[Edit] | None:
        old = self._gender_here(noun)
        new = "f" if self._people.tag(form, lemma) else self._genders.get(lemma)
        is_person = any(each in self._people for each in self.lemmas(noun.lower_, "n"))
        if is_person and lemma in self._people.common:
            new = old
        if new is None:
            # A noun of either gender, such as "cantante", takes the one that is there.
            return [] if lemma.endswith(("ista", "nte")) else None
        if new != old and _has_distant_agreement(noun):
            return None
        edits = []
        for word in _modifiers(noun):
            changed = self._modifier_edits(word, noun, new, old, form)
            if changed is None:
                return None
            edits += changed
        return edits

    def _modifier_edits(
        self, word: Token, noun: Token, gender: str, old: str | None, form: str
    ) -> list[Edit] | None:
        text = "el" if word.lower_ in _CONTRACTIONS else word.lower_
        if text in _IN_GENDER:
            takes_el = (
                TAKE_EL.fullmatch(form)
                and word.i == noun.i - 1
                and text in ("el", "la", "un", "una")
            )
            return _change_determiner(word, _IN_GENDER[text]["m" if takes_el else gender])
        if gender == old or _SAME_IN_BOTH.fullmatch(text) or text == "gran":
            return []
        lemmas = self.lemmas(text, "a")
        is_plural = "Number=Plur" in noun.morph
        tag = f"{gender}p" if is_plural else "fs" if gender == "f" else ""
        inflected = self.inflect(lemmas[-1], "a", tag) if lemmas else None
        if inflected is None:
            return None
        return _change(
            word, _BEFORE_NOUN.get(inflected, inflected) if word.i < noun.i else inflected
        )


def _with_pronouns(verb: str, pronouns: str) -> str | None:
    """None where the stress is on the last syllable, or a letter would drop, as in *vámonos*."""
    if verb.endswith("mos") and pronouns.startswith(("nos", "se")):
        return None
    if re.search("[íú][aeo]n?$", verb):
        return verb + pronouns
    vowels = [each.start() for each in _SYLLABLE_VOWEL.finditer(verb)]
    if len(vowels) < 2 or verb != verb.translate(UNACCENTED):
        return None
    stress = vowels[-2]
    return verb[:stress] + verb[stress].translate(_ACCENTED) + verb[stress + 1 :] + pronouns


def _modifiers(noun: Token) -> list[Token]:
    # The parser often hangs the article elsewhere, so the word just before counts too.
    before = [
        t
        for t in noun.doc[max(0, noun.i - 1) : noun.i]
        if t.lower_ in (*_IN_GENDER, *_CONTRACTIONS)
    ]
    own = [
        t for t in noun.children if t.dep_ in ("det", "amod", "nummod") or t.lower_ in _CONTRACTIONS
    ]
    own += [t for each in own for t in each.children if t.dep_ in ("conj", "det")]
    return sorted({*before, *own})


def _subject(predicate: Token) -> Token | None:
    children = (*predicate.children, *predicate.head.children)
    return next((token for token in children if token.dep_.startswith("nsubj")), None)


def _has_distant_agreement(noun: Token) -> bool:
    """Whether a word outside its own phrase may show this noun's gender."""
    if noun.dep_.startswith("nsubj") and (
        noun.head.pos_ != "VERB"
        or any(t.pos_ == "ADJ" for t in noun.head.children)
        or (
            "Gender" in str(noun.head.morph)
            and not any(t.lemma_ == "haber" for t in noun.head.lefts)
        )
    ):
        return True
    if noun.conjuncts or any(t.dep_ in ("acl", "appos", "cop") for t in noun.children):
        return True
    nearby = noun.doc[max(0, noun.i - 3) :]
    return any(
        (t.pos_ == "PRON" and "Gender" in str(t.morph) and t.lower_ != "lo")
        or (t.pos_ == "ADJ" and noun.i < t.i <= noun.i + 4 and t.head.i < noun.i)
        for t in nearby
    )


def _change(word: Token, text: str) -> list[Edit]:
    return (
        []
        if word.lower_ == text
        else [Edit(word.idx, word.idx + len(word), match_case(text, word.text))]
    )


def _change_determiner(word: Token, text: str) -> list[Edit]:
    if word.lower_ in _CONTRACTIONS:
        return [] if text == "el" else _change(word, f"{_CONTRACTIONS[word.lower_]} {text}")
    previous = word.doc[word.i - 1]
    if text == "el" and word.i and previous.lower_ in _CONTRACTIONS.values():
        contracted = match_case("del" if previous.lower_ == "de" else "al", previous.text)
        return [Edit(previous.idx, word.idx + len(word), contracted)]
    return _change(word, text)
