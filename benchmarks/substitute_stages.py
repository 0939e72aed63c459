"""Scores generation, selection and ranking apart, the simplification paper's methods beside ours.

English is scored on TSAR-2022 and SemEval-2012, Spanish on EASIER.
"""

from __future__ import annotations

import csv
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from benchmarks.report import table
from benchmarks.simplicity import simplicity_table
from benchmarks.substitutes import ranking_scores, tsar
from benchmarks.word_embeddings import embeddings
from training import wordnets
from training.paths import Paths, command_line, paths_from
from training.substitute_data import Example, located
from training.substitutes import weighed_targets
from wordfit.analyzers import substitutes
from wordfit.analyzers.candidates import Candidate, Target
from wordfit.models.encoder import Gap
from wordfit.models.grammar import UNIVERSAL_POS
from wordfit.models.language import Language

GENERATED, SELECTED = 50, 3
HEADER = ["", "Potential", "Precision", "Recall", "F1"]
Answers = Sequence[Sequence[str]]


def easier(paths: Paths) -> list[Example]:
    examples: list[Example] = []
    path = paths.research / "easier" / "SGSS.csv"
    # The file is UTF-8 but for a few stray bytes.
    with path.open(encoding="utf-8", errors="replace", newline="") as file:
        for *_, word, sentence, synonyms in list(csv.reader(file, delimiter=";"))[1:]:
            gold = [synonym.strip().lower() for synonym in synonyms.split(",") if synonym.strip()]
            if len(gold) >= 3:
                examples += located(sentence, word.strip(), dict.fromkeys(gold, 1), "easier")
    return examples[:500]


def set_scores(examples: Sequence[Example], answers: Answers) -> list[float]:
    hits = [len(set(answer) & set(e.votes)) for e, answer in zip(examples, answers, strict=True)]
    precision = sum(hits) / sum(len(set(answer)) for answer in answers)
    recall = sum(hits) / sum(len(example.votes) for example in examples)
    return [
        fmean(map(bool, hits)),
        precision,
        recall,
        2 * precision * recall / (precision + recall),
    ]


def _key(name: str, word: str, pos: str) -> str:
    return f"{word}|{UNIVERSAL_POS.get(pos, pos)}" if name == "tagged vectors" else word


def generators(
    language: Language, vectors: dict[str, Any]
) -> dict[str, Callable[[Target], list[str]]]:
    def neighbours(name: str) -> Callable[[Target], list[str]]:
        def generate(target: Target) -> list[str]:
            key = _key(name, target.word, target.pos)
            found = vectors[name].most_similar(key, topn=GENERATED) if key in vectors[name] else []
            return [word.partition("|")[0] for word, _ in found]

        return generate

    def masked(target: Target) -> list[str]:
        text, slot = target.slot.sentence.text, target.slot
        (fit,) = language.encoder.fit([Gap(f"{text} {text[: slot.start]}", text[slot.end :])])
        return [word.lower() for word in language.encoder.guesses(fit, GENERATED)]

    def wordnet(target: Target) -> list[str]:
        senses = wordnets.synsets(target.lemma, target.pos, language.code)
        words = {word: None for s in senses for word in wordnets.names(s, language.code)}
        forms = (
            language.grammar.inflect(w, target.pos, target.tag) or w
            for w in words
            if w != target.lemma
        )
        return list(forms)[:GENERATED]

    return {name: neighbours(name) for name in vectors} | {
        "masked language model": masked,
        "wordnet": wordnet,
        "wordfit": lambda target: [candidate.form for candidate in target.candidates[:GENERATED]],
    }


def window_selection(name: str, vectors: Any, target: Target, pool: Sequence[str]) -> list[str]:
    """The paper's selector: similarity to the word, and to the words on each side of it."""
    span = target.span
    around = span.doc[max(0, span.start - 1) : span.end + 1]
    context = [key for token in around if (key := _key(name, token.lower_, token.pos_)) in vectors]

    def nearness(word: str) -> float:
        key = _key(name, word, target.pos)
        return sum(vectors.similarity(key, other) for other in context) if key in vectors else -9.0

    return sorted(pool, key=nearness, reverse=True)[:SELECTED]


def selection_rows(
    language: Language,
    vectors: dict[str, Any],
    examples: Sequence[Example],
    targets: Sequence[Target],
) -> Iterator[list[object]]:
    """The paper's protocol: the gold answers are mixed in with the best generator's candidates."""
    mixed = [Target(language, target.slot) for target in targets]
    for example, target in zip(examples, mixed, strict=True):
        lemmas = {
            form: [*language.grammar.lemmas(form, target.pos), form][0] for form in example.votes
        }
        target.add_listed()
        target.add_related()
        have = {candidate.form for candidate in target.candidates}
        target.candidates += [
            Candidate(lemma, form, []) for form, lemma in lemmas.items() if form not in have
        ]
    for first in range(0, len(mixed), 100):
        substitutes.rank(language, mixed[first : first + 100])
    pools = [sorted({candidate.form for candidate in target.candidates}) for target in mixed]
    yield ["no selection", *set_scores(examples, pools)]
    for name, model in vectors.items():
        chosen = [window_selection(name, model, *pair) for pair in zip(mixed, pools, strict=True)]
        yield [f"lexical window, {name}", *set_scores(examples, chosen)]
    surest = (sorted(target.candidates, key=lambda c: -c.keeps_meaning) for target in mixed)
    yield [
        "wordfit",
        *set_scores(examples, [list(dict.fromkeys(c.form for c in s))[:SELECTED] for s in surest]),
    ]


def ranking_rows(examples: Sequence[Example], targets: Sequence[Target]) -> Iterator[list[object]]:
    keys: dict[str, Callable[[Candidate], float]] = {
        "frequency": lambda c: c.features["zipf"],
        "similarity": lambda c: c.features["embedding_cosine"],
        "masked probability": lambda c: c.features["plain"],
        "thesaurus order": lambda c: c.features.get("listed_place", -np.inf),
        "wordfit": lambda c: c.score,
    }
    for name, key in keys.items():
        orders = [
            [
                c.form
                for c in sorted(sorted(t.candidates, key=lambda c: c.form), key=key, reverse=True)
            ]
            for t in targets
        ]
        yield [name, *ranking_scores(examples, orders)]


def main() -> None:
    options = command_line(__doc__).parse_args()
    paths, language = paths_from(options), Language(options.language)
    examples = tsar(paths, "en") if language.code == "en" else easier(paths)
    vectors, targets = embeddings(paths, language.code), list(weighed_targets(language, examples))
    substitutes.order(language, targets)
    methods = generators(language, vectors).items()
    table(
        "Generation",
        HEADER,
        ([n, *set_scores(examples, list(map(g, targets)))] for n, g in methods),
    )
    table("Selection", HEADER, selection_rows(language, vectors, examples, targets))
    table(
        "Ranking our candidates",
        ["", "ACC@1", "MAP@3", "Potential@10"],
        ranking_rows(examples, targets),
    )
    if language.code == "en":
        simplicity_table(paths, language)


if __name__ == "__main__":
    main()
