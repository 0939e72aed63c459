"""Wrong words: make and do, and near-synonyms."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wordfit.analyzers import syntax
from wordfit.analyzers.company import company_features
from wordfit.analyzers.results import Flag
from wordfit.analyzers.sentence import Sentence, Slot, as_prompted, parse, read_contexts
from wordfit.models.catalogue import SUREST_GRADE, ConfusionSet
from wordfit.models.encoder import Fit, Gap
from wordfit.models.grammar import POS_LETTER, Edit, match_case
from wordfit.models.language import Language
from wordfit.models.trees import Trees

REACH = 20
ENCODER_FEATURES = ("own", "other", "margin", "behind_best", "rank", "margins")
_SCREEN_MARGIN = 1.0
_MAKE_DO_SCREEN_MARGIN = -3.0
"""For the surest make/do errors: the BiLSTM is a weak judge of them, and the slots are few."""
_LEAD_OF_ANOTHER_FORM = 3.0
_POS_CODES = "vnarq"


class Swap(NamedTuple):
    """A form of a word that may be wrong, and the forms of the word that would be right."""

    wrong: str
    right: str
    wrong_pos: str
    right_pos: str
    rule: str
    forms: tuple[str, ...]
    grade: int


@dataclass(eq=False)
class Suspect:
    slot: Slot
    swap: Swap
    features: dict[str, float]
    form: str = ""
    """The right word's form that fits best."""


class UsageAnalyzer:
    def __init__(self, language: Language, user_sets: Sequence[ConfusionSet] = ()) -> None:
        self._language = language
        self.swaps: dict[str, list[Swap]] = defaultdict(list)
        self._users_swaps = self._add(user_sets)
        self._add(language.catalogue)

    def _add(self, sets: Sequence[ConfusionSet]) -> set[Swap]:
        added = set()
        for confusion in sets:
            for wrong, right in confusion.errors:
                for form, swap in self._swaps_by_form(confusion, wrong, right):
                    self.swaps[form].append(swap)
                    added.add(swap)
        return added

    def _swaps_by_form(
        self, confusion: ConfusionSet, wrong: str, right: str
    ) -> Iterator[tuple[str, Swap]]:
        grammar = self._language.grammar
        wrong_pos, right_pos = confusion.pos[wrong], confusion.pos[right]
        grade = confusion.errors[wrong, right]
        right_forms = grammar.forms(right, right_pos)
        by_form: dict[str, dict[str, None]] = defaultdict(dict)
        for tag, spellings in grammar.forms(wrong, wrong_pos).items():
            for spelling in spellings:
                by_form[spelling] |= dict.fromkeys(right_forms.get(tag, ()))
        for form, fixes in by_form.items():
            if fixes and form not in fixes:
                swap = Swap(wrong, right, wrong_pos, right_pos, confusion.rule, (*fixes,), grade)
                yield form, swap

    def flags(self, sentences: Sequence[Sentence], rules: Collection[str]) -> dict[Slot, Flag]:
        suspects = self.examine(self.screen(sentences, rules))
        slack = self._language.facts["glance_slack"]
        leads = self._leads(self._language.usage_glance_trees, suspects)
        suspects = [s for s, lead in zip(suspects, leads, strict=True) if lead > -slack]
        self.consult_encoder(suspects)
        return self.decide(suspects)

    def screen(self, sentences: Sequence[Sentence], rules: Collection[str]) -> list[Suspect]:
        """The slots where the BiLSTM likes the other word, or does not know one of the two."""
        slots = [
            Slot(sentence, *sentence.bounds(index))
            for sentence in sentences
            for index, token in enumerate(sentence.tokens)
            if token.lower() in self.swaps
        ]
        read_contexts(self._language, slots)
        suspects = []
        for slot in slots:
            assert slot.context is not None
            word = slot.text.lower()
            swaps = [swap for swap in self.swaps[word] if swap.rule in rules]
            forms = [form for swap in swaps for form in swap.forms]
            own, *scores = self._language.slots.scores(slot.context, [word, *forms]).tolist()
            for swap in swaps:
                other, scores = max(scores[: len(swap.forms)]), scores[len(swap.forms) :]
                # A catalogue form that it never met, such as "sceneries", is no fix.
                is_untried = math.isnan(own) or (math.isnan(other) and swap in self._users_swaps)
                is_sure = swap.rule == "make-do" and swap.grade == SUREST_GRADE
                margin = _MAKE_DO_SCREEN_MARGIN if is_sure else _SCREEN_MARGIN
                if is_untried or other - own > margin:
                    suspects.append(Suspect(slot, swap, _lstm_features(own, other)))
        return [s for s in suspects if s.slot.sentence.is_free_word(s.slot.start, s.slot.end)]

    def examine(self, suspects: Sequence[Suspect]) -> list[Suspect]:
        """Keeps those that the parse allows, and adds what it and the counts say."""
        language = self._language
        parse(language, (suspect.slot.sentence for suspect in suspects))
        kept = [suspect for suspect in suspects if _parse_allows(language, suspect)]
        for suspect in kept:
            slot, swap = suspect.slot, suspect.swap
            span = slot.span
            (company,) = company_features(language, span, swap.wrong, [swap.right])
            tagged = POS_LETTER.get(span.root.pos_, "q")
            suspect.features |= company | {
                "is_make_do": swap.rule == "make-do",
                "pos": _POS_CODES.index(swap.wrong_pos),
                "changes_pos": swap.wrong_pos != swap.right_pos,
                "tagged_as_wrong": tagged == swap.wrong_pos,
                "has_complement": syntax.complement(span.root) is not None,
                "has_object": syntax.object_of(span.root) is not None,
                "words_before": span.start,
                "words_after": len(span.doc) - span.end,
            }
        return kept

    def consult_encoder(self, suspects: Sequence[Suspect]) -> None:
        by_slot: dict[Slot, list[Suspect]] = defaultdict(list)
        for suspect in suspects:
            by_slot[suspect.slot].append(suspect)
        gaps = []
        for slot, group in by_slot.items():
            words = [slot.text.lower(), *(form for s in group for form in s.swap.forms)]
            gap = slot.sentence.gap(slot.start, slot.end, REACH)
            gaps.append(gap.offering([as_prompted(word, slot.text, gap) for word in words]))
        fits = self._language.encoder.fit(gaps)
        for group, gap, fit in zip(by_slot.values(), gaps, fits, strict=True):
            own, scores, best = float(fit.options[0]), fit.options[1:], float(fit.tokens.max())
            for suspect in group:
                forms = suspect.swap.forms
                mine, scores = scores[: len(forms)], scores[len(forms) :]
                other = float(mine.max())
                suspect.form = self._best_form(suspect, gap, fit, other) or forms[np.argmax(mine)]
                if math.isnan(suspect.features["lstm_margin"]):
                    suspect.features |= _lstm_features(own, other)
                suspect.features |= {
                    "own": own,
                    "other": other,
                    "margin": other - own,
                    "behind_best": other - best,
                    "rank": int((fit.tokens > other).sum()),
                    "margins": other - own + suspect.features["lstm_margin"],
                }

    def _best_form(self, suspect: Suspect, gap: Gap, fit: Fit, to_beat: float) -> str | None:
        """Another form, where the writer's own would not be grammatical: *our live* to *lives*."""
        swap, language = suspect.swap, self._language
        best, forms = None, language.grammar.forms(swap.right, swap.right_pos)
        if swap.wrong_pos == swap.right_pos:
            # The tense is the writer's choice.
            forms = {tag: forms[tag] for tag in language.facts["tenseless_tags"] if tag in forms}
            is_tenseless = any(swap.forms[0] in spellings for spellings in forms.values())
            to_beat += _LEAD_OF_ANOTHER_FORM if is_tenseless else math.inf
        for form, *_ in forms.values():
            word = gap.spaced(as_prompted(form, suspect.slot.text, gap))
            token, *more = language.encoder.word_tokens(word)
            if not more and fit.tokens[token] > to_beat and form != suspect.slot.text.lower():
                best, to_beat = form, fit.tokens[token]
        return best

    def _leads(self, trees: Trees, suspects: Sequence[Suspect]) -> list[float]:
        """How far each one's log odds of being an error pass what its rule and grade demand."""
        demands = self._language.facts["least_log_odds"]
        scores = trees.scores([suspect.features for suspect in suspects]).tolist()
        return [
            score - demands[suspect.swap.rule][suspect.swap.grade - 1]
            for suspect, score in zip(suspects, scores, strict=True)
        ]

    def decide(self, suspects: Sequence[Suspect]) -> dict[Slot, Flag]:
        language = self._language
        leads = self._leads(language.usage_trees, suspects)
        flags: dict[Slot, Flag] = {}
        for lead, suspect in sorted(zip(leads, suspects, strict=True), key=lambda p: -p[0]):
            slot, swap = suspect.slot, suspect.swap
            if slot in flags or lead < 0:
                continue
            agreement = language.grammar.agree(slot.span, swap.right, swap.right_pos, suspect.form)
            if agreement is None:
                continue
            fix = match_case(suspect.form, slot.text)
            thing = syntax.object_of(slot.span.root)
            has_noun = thing is not None and thing.pos_ == "NOUN"
            named = swap.rule if has_noun else "near-synonym"
            message = language.facts["messages"][named].format(
                word=slot.text, fix=fix, object=thing
            )
            edits = (Edit(slot.start, slot.end, fix), *agreement)
            flags[slot] = Flag(
                swap.rule,
                slot.start,
                slot.end,
                swap.wrong,
                (edits,),
                swap.right,
                message,
                is_computing_term=swap.wrong in language.computing_terms,
            )
        return flags


def _lstm_features(own: float, other: float) -> dict[str, float]:
    return {"lstm_own": own, "lstm_other": other, "lstm_margin": other - own}


def _parse_allows(language: Language, suspect: Suspect) -> bool:
    span = suspect.slot.span
    token = span.root
    if span.text.lower() != suspect.slot.text.lower():
        return False
    if suspect.swap.wrong_pos == "v" and token.dep_.startswith("aux"):
        return False
    if suspect.swap.rule != "make-do":
        return True
    if syntax.particle(token) is not None:
        return False
    if syntax.complement(token) is not None:
        # "Made him go" is right, and "did him go" is not.
        return suspect.swap.wrong not in language.facts["causatives"]
    return syntax.object_of(token) is not None
