"""Plants learners' errors in sentences that are right."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from spacy.tokens import Doc, Token

from training.learners import Corrected
from training.tagger.contexts import Rates, Source, listed_rates
from training.tagger.noise import faults
from wordfit.analyzers.wrong_words.patterns import link_at
from wordfit.models.catalogue.confusions import Confusion
from wordfit.models.grammar.edits import Edit, match_case
from wordfit.models.grammar.inflection import PHRASE, POS_LETTER
from wordfit.models.language import Language

# Errors are planted far more often than learners make them, and rare ones most of all.
_PREPOSITION_POWER, _WORD_POWER = 0.8, 0.65
_SWAP_TIMES, _MISSING_TIMES, _EXTRA_TIMES = 1.5, 2.4, 0.6
_CONTEXT_TIMES = 0.5
# A small catalogue has few words in a sentence.
_WORD_TIMES = {"en": 2.0, "es": 5.0, "nl": 7.0}
_FAMILY_SHARE = 0.7
_OBJECT_GAP_TIMES = 5.0
_OTHER_GAP_TIMES = 0.25
_MOST_OF_A_WORD = 0.4
_LONGEST_PHRASE = 3


class Planter:
    def __init__(self, language: Language, counted: Rates) -> None:
        self._language, confusions = language, language.confusions
        self._forms = cache(language.inflection.phrase_forms)
        self._counted, self._listed = counted, listed_rates(language)
        self._wrongs: dict[str, list[tuple[str, Confusion]]] = defaultdict(list)
        for wrong, rivals in confusions.rivals.items():
            for right, confusion in rivals.items():
                self._wrongs[right].append((wrong, confusion))
        self._preposition_rates = {
            right: {wrong: self.rate(c) for wrong, c in wrongs if c.rule == "preposition"}
            for right, wrongs in self._wrongs.items()
            if right in ("", *confusions.rivals[""])
        }

    def rate(self, confusion: Confusion) -> float:
        """How often it is planted, context aside."""
        real = confusion.rate
        if confusion.rule == "preposition":
            times = _MISSING_TIMES if not confusion.wrong else _SWAP_TIMES
            return (times if confusion.right else _EXTRA_TIMES) * math.pow(real, _PREPOSITION_POWER)
        share = _FAMILY_SHARE if confusion.wrong_pos != confusion.right_pos else 1
        return _WORD_TIMES[self._language.code] * share * math.pow(real, _WORD_POWER)

    def plant(
        self, source: Source, own: float, rate: float, noise: float, chance: random.Random
    ) -> Corrected:
        """The writer's own errors come first, then planted ones, then other faults."""
        doc, text = source.doc, source.doc.text
        errors = [error for error in source.errors if chance.random() < own]
        taken = [*source.unclear, *((start, end) for start, end, _ in source.errors)]
        for edit in self._errors(doc, text, rate, chance) if rate else ():
            # An error beside another is rare, and would have no single fix.
            if not any(edit.start <= end + 1 and start <= edit.end + 1 for start, end in taken):
                errors.append(edit)
                taken.append(edit[:2])
        others = [
            edit
            for edit in (faults(self._language, doc, noise, chance) if noise else ())
            if not any(
                edit.start < end + (start == end) and start < edit.end for start, end in taken
            )
        ]
        return write(text, errors, others, source.unclear)

    def _errors(self, doc: Doc, text: str, rate: float, chance: random.Random) -> list[Edit]:
        edits = []
        for token in doc:
            for end in self._ends(token, text):
                # Drawn first, since most draws are too high for any rates, and those are dear.
                if (draw := chance.random()) >= _MOST_OF_A_WORD:
                    continue
                form = text[token.idx : end].lower()
                rates = self._words(token, form) if form else {}
                right = self._language.inflection.without_article(form)
                if right in self._preposition_rates:
                    rates |= self._prepositions(token, right)
                if draw < sum(rates.values()) * rate:
                    (wrong,) = chance.choices(list(rates), list(rates.values()))
                    edit = Edit(token.idx, end, wrong)
                    is_preposition = wrong in self._preposition_rates
                    contract = self._language.inflection.contract
                    edits.append(contract(text, edit) if is_preposition else edit)
        chance.shuffle(edits)
        return edits

    def _ends(self, token: Token, text: str) -> Iterator[int]:
        """Of the gap before it, and of each word or phrase that it starts."""
        doc, start = token.doc, token.idx
        if not text[start].isalnum() or (start and text[start - 1] != " "):
            return
        yield start
        if token.pos_ == "PROPN" and token.i:
            return
        for last in doc[token.i : token.i + _LONGEST_PHRASE]:
            end = last.idx + len(last)
            if text[start:end].lower() in self._wrongs and text[end : end + 1] not in "-'":
                yield end

    def _words(self, token: Token, form: str) -> dict[str, float]:
        inflection = self._language.inflection
        tagged = POS_LETTER.get(token.pos_, "v" if token.dep_ == "ROOT" else None)
        if token.pos_ == "AUX" and not token.dep_.startswith("aux"):
            tagged = "v"
        rates = {}
        for wrong, confusion in self._wrongs[form]:
            pos = confusion.right_pos
            is_misread = " " not in form and pos in "nv" and tagged != pos
            if confusion.rule == "preposition" or is_misread or (pos == "a" and tagged == "n"):
                continue
            forms = self._forms(confusion.wrong, confusion.wrong_pos)
            if pos == confusion.wrong_pos:
                tag = (
                    inflection.tag(token, confusion.right.split()[0], pos) if pos in "nv" else None
                )
                is_alike = tag is None or " " in form or wrong in forms.get(tag, ())
                share = float(is_alike)
            else:
                share = 1.0 if wrong == confusion.wrong or pos == PHRASE else 0.15
            rates[wrong] = self.rate(confusion) * share
        return rates

    def _prepositions(self, token: Token, right: str) -> dict[str, float]:
        times = 1.0
        if not right:
            phrase = token.head if token.head.left_edge == token else token
            starts_object = phrase.dep_ in ("dobj", "obj", "dative", "iobj", "npadvmod")
            times = _OBJECT_GAP_TIMES if starts_object else _OTHER_GAP_TIMES
        elif token.pos_ != "ADP":
            times = 0.4
        rates = Counter({w: r * times for w, r in self._preposition_rates[right].items()})
        contexts = link_at(self._language, token, right).contexts()
        for context in contexts:
            seen = self._counted.get(context, {})
            rates.update({wrong: _CONTEXT_TIMES * rate for wrong, rate in seen.items()})
        if right or token.pos_ not in ("ADP", "PART", "CCONJ", "SCONJ"):
            rates.update(next(filter(None, map(self._listed.get, contexts)), {}))
        return dict(rates)


def write(
    right: str, errors: Sequence[Edit], others: Sequence[Edit], unclear: Sequence[tuple[int, int]]
) -> Corrected:
    """The sentence with these edits made, and the corrections that undo the errors."""
    text, done, corrections, stretches = "", 0, [], []
    steps = [(*edit, "error") for edit in errors] + [(*edit, "other") for edit in others]
    steps += [(start, end, right[start:end], "unclear") for start, end in unclear]
    for start, end, wrong, kind in sorted(steps):
        if start < done:
            stretches += [(len(text), len(text) + max(0, end - done))] if kind == "unclear" else []
            continue
        text += right[done:start]
        if kind == "error":
            wrong = match_case(wrong, right[start:end] or right[:1] * (not start))
            corrections.append(Edit(len(text), len(text) + len(wrong), right[start:end].lower()))
        elif kind == "unclear":
            stretches.append((len(text), len(text) + len(wrong)))
        text, done = text + wrong, end
        if start == end and wrong:
            text += " "
        elif start < end and not wrong and text[-1:] in ("", " ") and right[end : end + 1] == " ":
            done += 1
        if not start and kind != "unclear" and (start == end) != (not wrong):
            # The first word has changed, and the capital stays with the first.
            word = right[done:].partition(" ")[0]
            recased = (
                word[:1].upper() if not wrong else word[:1] if word == "I" else word[:1].lower()
            )
            right = right[:done] + recased[:1] + right[done + 1 :]
    return Corrected(text + right[done:], tuple(corrections), tuple(stretches))
