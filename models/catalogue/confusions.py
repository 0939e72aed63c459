"""Which words could stand where a learner wrote this one: the catalogue, inflected."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from wordfit.models.catalogue.sets import ConfusionSet
from wordfit.models.grammar.inflection import Inflection
from wordfit.models.tables import load_table, save_table
from wordfit.models.words import Tokens, lower_tokens

PREPOSITION = "preposition"
"""The rule of a confusion between prepositions. Either of its sides may be "", for none."""


class Confusion(NamedTuple):
    """One word written for another, both in dictionary form."""

    wrong: str
    right: str
    wrong_pos: str
    right_pos: str
    rule: str
    grade: int
    """From 1 to 3: how surely it is an error when the right word fits much better."""
    rate: float = 0
    """How often learners make the error, for each time that they mean the right word."""
    times_seen: int = 0


class Place(NamedTuple):
    """A stretch of a sentence that has rivals. A gap is empty, at the next token's start."""

    start: int
    end: int
    rivals: Mapping[str, Confusion]


class Confusions:
    def __init__(self, pairs: Iterable[tuple[str, str, Confusion]]) -> None:
        """Takes a wrong and a right form, with their confusion. Of two alike, the first counts."""
        self.rivals: dict[str, dict[str, Confusion]] = {}
        """By the writer's form and then by the fix, in lower case."""
        for wrong, right, confusion in pairs:
            self.rivals.setdefault(wrong, {}).setdefault(right, confusion)
        self._phrases: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for form in filter(None, self.rivals):
            first, *rest = [form] if form.isalpha() else lower_tokens(form)
            self._phrases[first].append((rest, form))

    @classmethod
    def inflected(cls, inflection: Inflection, confusions: Iterable[Confusion]) -> Confusions:
        return cls((*pair, each) for each in confusions for pair in _form_pairs(inflection, each))

    @classmethod
    def load(cls, path: Path) -> Confusions:
        table = load_table(path)
        columns = (
            table.words(name) if table[name].dtype == "uint8" else table[name].tolist()
            for name in Confusion._fields
        )
        confusions = list(map(Confusion._make, zip(*columns, strict=True)))
        forms = table.words("wrong_forms"), table.words("right_forms")
        return cls(zip(*forms, map(confusions.__getitem__, table["rows"].tolist()), strict=True))

    def save(self, path: Path) -> None:
        wrong, right, confusions = zip(*self.pairs(), strict=True)
        rows = {confusion: row for row, confusion in enumerate(dict.fromkeys(confusions))}
        columns = dict(zip(Confusion._fields, zip(*rows, strict=True), strict=True))
        used = [rows[confusion] for confusion in confusions]
        save_table(path, wrong_forms=wrong, right_forms=right, rows=used, **columns)

    def pairs(self) -> Iterator[tuple[str, str, Confusion]]:
        return ((w, r, each) for w, rivals in self.rivals.items() for r, each in rivals.items())

    def places(self, tokens: Tokens) -> Iterator[Place]:
        """In order. A word may start several, as *assist* starts *assist to*."""
        words, text = tokens.lower, tokens.text
        for index, word in enumerate(words):
            start = tokens.starts[index]
            if "" in self.rivals and (text[start - 1 : start] in ("", " ") or word in ".?!,"):
                yield Place(start, start, self.rivals[""])
            for rest, form in self._phrases.get(word, ()):
                after = index + 1 + len(rest)
                if words[index + 1 : after] == rest:
                    end = tokens.bounds(index, after)[1]
                    # The capitals of "In Monday" make no name.
                    opens = not index and form in self.rivals.get("", ()) and text[end:][:1] == " "
                    is_free = opens or tokens.is_free_word(start, end)
                    if is_free and text[start:end].lower() == form:
                        yield Place(start, end, self.rivals[form])


def confusions_of(sets: Iterable[ConfusionSet]) -> Iterator[Confusion]:
    for each in sets:
        for (wrong, right), grade in each.errors.items():
            yield Confusion(wrong, right, each.pos[wrong], each.pos[right], each.rule, grade)


def _form_pairs(inflection: Inflection, confusion: Confusion) -> Iterator[tuple[str, str]]:
    if confusion.rule == PREPOSITION:
        for preposition, article in map(str.split, inflection.contracted):
            if preposition in confusion[:2]:
                wrong, right = (inflection.with_article(word, article) for word in confusion[:2])
                yield wrong, right
    wrong_forms = inflection.phrase_forms(confusion.wrong, confusion.wrong_pos)
    right_forms = inflection.phrase_forms(confusion.right, confusion.right_pos)
    for tag, spellings in wrong_forms.items():
        tags = inflection.counterparts(tag, confusion.wrong_pos, confusion.right_pos)
        fixes = [form for each in tags for form in right_forms.get(each, ())]
        yield from ((form, fix) for form in spellings if form not in fixes for fix in fixes)
