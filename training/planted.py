"""Errors planted in pool sentences that no model was trained on."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordfit.analyzers.sentence import Sentence, parse
from wordfit.analyzers.usage import Swap, UsageAnalyzer
from wordfit.models.grammar import POS_LETTER, Edit, apply_edits, match_case, shift_at
from wordfit.models.language import Language


class Planted(NamedTuple):
    text: str
    start: int
    right: str
    """The dictionary form of the word that was there."""
    rule: str


def plant(language: Language, texts: Sequence[str], most_each: dict[str, int]) -> list[Planted]:
    """Up to `most_each[rule]` for each direction of each set; more between make and do."""
    reverse: dict[str, list[tuple[str, Swap]]] = defaultdict(list)
    for wrong_form, swaps in UsageAnalyzer(language).swaps.items():
        for swap in swaps:
            for form in swap.forms:
                reverse[form].append((wrong_form, swap))
    chances = defaultdict(list)
    for sentence in map(Sentence, texts):
        for index, token in enumerate(sentence.tokens):
            for wrong_form, swap in reverse.get(token.lower(), ()):
                if sentence.is_free_word(*sentence.bounds(index)):
                    chances[swap.wrong, swap.right, swap.rule].append(
                        (sentence, index, wrong_form, swap)
                    )
    shuffler = random.Random(0)
    chosen = []
    for (wrong, right, rule), places in chances.items():
        is_central = rule == "make-do" and (right, wrong, rule) in chances
        most = most_each[rule] * (30 if is_central else 1)
        chosen += shuffler.sample(places, min(len(places), most))
    parse(language, (sentence for sentence, *_ in chosen))
    planted = []
    for sentence, index, wrong_form, swap in chosen:
        start, end = sentence.bounds(index)
        span, grammar = sentence.span(start, end), language.grammar
        tagged = POS_LETTER.get(span.root.pos_)
        tag = grammar.tag(span.root, swap.right, swap.right_pos)
        if swap.right_pos in "nv" and tagged != swap.right_pos:
            continue
        agreement = grammar.agree(span, swap.wrong, swap.wrong_pos, wrong_form)
        if agreement is None or wrong_form not in grammar.forms(swap.wrong, swap.wrong_pos).get(
            tag, ()
        ):
            continue
        shift = shift_at(start, agreement)
        edits = [Edit(start, end, match_case(wrong_form, span.text)), *agreement]
        planted.append(
            Planted(apply_edits(sentence.text, edits), start + shift, swap.right, swap.rule)
        )
    return planted
