"""Dutch inflection, with separable verbs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.form_table import FormTable
from wordfit.models.grammar.inflection import PHRASE
from wordfit.models.lexical.headwords import written_lines
from wordfit.models.nl import clauses
from wordfit.models.nl.noun_phrases import Genders, is_attributive
from wordfit.models.nl.spelling import with_ending
from wordfit.models.tables import load_table

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_TAGS = {
    "n": ("plural",),
    "a": ("e", "comparative", "comparative e", "superlative", "superlative e", "partitive"),
    "v": ("present 1s", "present 3s", "past singular", "past plural", "participle"),
}
_FOLDER = Path(__file__).parent
# These forms are made when they are asked for, and are in no table.
_AFTER_TE, _PARTICIPLE_E, _UNKNOWN_FORM = "te", "participle e", "?"
_QUANTIFIERS = ("veel", "vele", "allerlei", "enkele", "geen", "zijn")
_CAUSATIVES = ("laten", "doen")
# "Dien … in" is not the conjunction.
_NO_VERBS = {"indien"}
_GRADING_WORDS = ("heel", "erg", "niet", "te", "goed", "slecht", "moeilijk", "makkelijk", "even")


def head_index(words: Sequence[str], pos: str) -> int:
    """*In acht nemen* and *heel groot*, but *zorgen voor* and *stand van zaken*."""
    if pos == "n":
        return 0 if "van" in words else len(words) - 1
    is_first = pos == "v" and (words[-1] in clauses.PREPOSITIONS or words[0] in _CAUSATIVES)
    return 0 if is_first else len(words) - 1


class DutchInflection(FormTable):
    def __init__(self) -> None:
        table = load_table(_FOLDER / "trained" / "forms.npz")
        catalogue = written_lines(_FOLDER / "written" / "forms.txt")
        super().__init__(_TAGS, [*table.words("lines"), *catalogue])
        self._catalogue = {line.partition("/")[0] for line in catalogue}
        self._genders = Genders(table.words("de"), table.words("het"), self)
        self._verbs = clauses.Verbs(*(set(table.words(name)) for name in clauses.Verbs._fields))
        self._particles: dict[str, str] = {}
        self._joined: dict[str, list[str]] = defaultdict(list)
        for particle, base in map(str.split, table.words("separable")):
            self._particles[particle + base] = particle
            for form in set().union(*self.forms(particle + base, "v").values()) - _NO_VERBS:
                self._joined[form.removeprefix(particle)].append(form)

    def lemmas(self, form: str, pos: str) -> Sequence[str]:
        found = super().lemmas(form, pos)
        if found or pos != "v":
            return found
        # A participle before its noun: "gevraagde", "geldende".
        return super().lemmas(re.sub("(?<=en)de?$|(?<=[dt])e$", "", form), pos)

    def joined_forms(self, form: str) -> Sequence[str]:
        return self._joined.get(form, ())

    def particle(self, token: Token) -> Token | None:
        joined = self.joined_forms(token.lower_)
        found = clauses.possible_particles(token) if joined else ()
        return next((each for each in found if each.lower_ + token.lower_ in joined), None)

    def head(self, words: Sequence[str], pos: str) -> int:
        return head_index(words, pos)

    def tags(self, token: Token, lemma: str, pos: str) -> list[str]:
        particle = self.particle(token) if lemma in self._particles else None
        form = token.lower_ if particle is None else particle.lower_ + token.lower_
        return [tag for tag, forms in self.forms(lemma, pos).items() if form in forms]

    def tag(self, token: Token, lemma: str, pos: str) -> str:
        tags = self.tags(token, lemma, pos)
        if pos == "v":
            return self._verb_tag(token, lemma, tags)
        if pos == "n" and tags and "Number=Plur" in token.morph:
            return "plural"
        if pos == "a" and len(tags) > 1 and is_attributive(token):
            # "Overwogen" has no form with -e, but its substitute may need one.
            return tags[1] if self._genders.takes_e(token) else tags[0]
        return next(iter(tags), _UNKNOWN_FORM)

    def _verb_tag(self, token: Token, lemma: str, tags: Sequence[str]) -> str:
        if is_attributive(token):
            if "vd" not in token.tag_.split("|"):
                return _UNKNOWN_FORM
            is_bare = "participle" in tags and not token.lower_.endswith("en")
            has_e = token.lower_.endswith("e") or self._genders.takes_e(token)
            return _PARTICIPLE_E if has_e and not is_bare else "participle"
        if "" in tags and clauses.te_before(token) and lemma not in self._catalogue:
            return _AFTER_TE
        return next((tag for tag in clauses.likely_tags(token) if tag in tags), _UNKNOWN_FORM)

    def inflect(self, lemma: str, pos: str, tag: str) -> str | None:
        words = lemma.split()
        if tag.startswith("participle") and len(words) > 1 and words[0] in _CAUSATIVES:
            return None
        if tag == _AFTER_TE:
            # "Aan te vragen" and "duidelijk te maken" bring their own "te".
            particle = self._particles.get(words[-1], "")
            before = [*words[:-1], particle] if particle else words[:-1]
            is_split = before and self.head(words, pos) == len(words) - 1
            return (
                " ".join([*before, "te", words[-1].removeprefix(particle)]) if is_split else lemma
            )
        if tag == _PARTICIPLE_E:
            bare = super().inflect(lemma, pos, "participle")
            return bare and (bare if bare.endswith("en") else with_ending(bare, "e"))
        if tag and len(words) > 1 and pos == "a":
            is_graded = tag == "e" and len(words) == 2 and words[0] in _GRADING_WORDS
            return super().inflect(lemma, pos, tag) if is_graded else None
        return super().inflect(lemma, pos, tag)

    def agree(self, span: Span, lemma: str, pos: str, form: str) -> list[Edit] | None:
        token, words = span[0], lemma.split()
        if pos == "n":
            return self._genders.agree(span.root, words[0])
        if pos == "v":
            in_place = self._in_place(span, lemma, form)
            apart = self._apart(span, lemma, form) if in_place is None else None
            return in_place if apart is None else [apart[1]]
        # "Diverse" and "verschillende" are listed as they stand before a plural.
        is_listed_so = pos == PHRASE and bool(self.lemmas(form, "a") or form in _QUANTIFIERS)
        if len(span) == 1 and is_attributive(token) and not is_listed_so:
            # Only an adjective can stand in "de betreffende brief".
            is_plain = len(words) == 1 or words[0] in _GRADING_WORDS
            return [] if is_plain and pos != PHRASE and "e" in self.forms(words[-1], "a") else None
        return []

    def _clause(self, span: Span) -> clauses.Clause:
        verb = span[self.head([each.lower_ for each in span], "v")]
        # The "op" of "op de hoogte stellen" goes with the phrase.
        particle = next((t for t in [self.particle(verb)] if t and t not in span), None)
        lemmas = verb.lemma_, *self.lemmas(verb.lower_, "v")
        has_zijn = not self._verbs.with_zijn.isdisjoint(lemmas)
        return clauses.Clause(span, verb, particle, self._verbs, has_zijn)

    def _in_place(self, span: Span, lemma: str, form: str) -> list[Edit] | None:
        words = lemma.split()
        head = words[self.head(words, "v")]
        return self._clause(span).agree(lemma, head, form, is_separable=head in self._particles)

    def _apart(self, span: Span, lemma: str, form: str) -> tuple[str, Edit] | None:
        """The verb that stays in the span's place, and the edit that puts the rest further on."""
        words, forms = lemma.split(), form.split()
        if words[-1] in clauses.PREPOSITIONS or len(words) != len(forms):
            return None
        index = self.head(words, "v")
        if forms[index] in self.forms(words[index], "v").get("participle", ()):
            return None
        particle = self._particles.get(words[index], "")
        rest = " ".join(filter(None, [*forms[:index], particle, *forms[index + 1 :]]))
        edit = self._clause(span).sent_to_the_end(lemma, words[index], rest) if rest else None
        return None if edit is None else (forms[index].removeprefix(particle), edit)

    def replace(self, span: Span, edit: Edit, lemma: str, pos: str) -> list[Edit] | None:
        """A learner's wrong word stands in the clause that the right one needs."""
        verbs = self.lemmas(span[0].lower_, "v")
        is_confusion = lemma in self._catalogue and not self._catalogue.isdisjoint(verbs)
        if pos == "v" and not is_confusion:
            agreement = self._in_place(span, lemma, edit.text.lower())
            return None if agreement is None else [edit, *agreement]
        return super().replace(span, edit, lemma, pos) if pos == "n" else [edit]

    def reword(self, span: Span, edit: Edit, lemma: str, pos: str) -> list[Edit] | None:
        """*Vindt plaats* loses its particle, though learners confuse *vinden* with other verbs."""
        if pos != "v":
            return self.replace(span, edit, lemma, pos)
        form = edit.text.lower()
        if (agreement := self._in_place(span, lemma, form)) is not None:
            return [edit, *agreement]
        if (apart := self._apart(span, lemma, form)) is None:
            return None
        verb, rest = apart
        return [
            edit._replace(text=match_case(verb, edit.text)),
            rest._replace(text=rest.text.upper()) if edit.text.isupper() else rest,
        ]
