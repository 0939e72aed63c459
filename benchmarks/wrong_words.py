"""Scores the rules for wrong words: on learners' essays, and on edited prose."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from benchmarks.edited import count_words, edited, findings_in, only
from benchmarks.learners import write_and_improve
from benchmarks.report import table
from training.learners import Corrected, corpus
from training.paths import Paths, command_line, paths_from
from wordfit.checker import Checker
from wordfit.findings import Finding
from wordfit.models.grammar.edits import Edit, apply_edits
from wordfit.settings import RULES

ERROR_RULES = [name for name, rule in RULES.items() if rule.finds_errors]
_APOSTROPHE = re.compile("['’]")


def first_fixes(checker: Checker, texts: Sequence[str], code: str) -> list[list[tuple[str, Edit]]]:
    """For each text, its findings' rules and first suggestions."""
    starts = [0, *accumulate(len(text) + 2 for text in texts)]
    fixes: list[list[tuple[str, Edit]]] = [[] for _ in texts]
    for each in checker.check("\n\n".join(texts), "text", only(ERROR_RULES, code)):
        number = bisect_right(starts, each.start) - 1
        edit = Edit(each.start - starts[number], each.end - starts[number], each.suggestions[0])
        fixes[number].append((each.rule, edit))
    return fixes


def learner_rows(
    checker: Checker, sentences: Sequence[Corrected], code: str, pairs: Sequence[Sequence[str]]
) -> Iterator[list[object]]:
    """By rule; then the share that is mended of the corrections that swap one of `pairs`."""
    rivals = checker.models.language(code).confusions.rivals
    flagged: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for sentence, fixes in zip(
        sentences, first_fixes(checker, [s.text for s in sentences], code), strict=True
    ):
        mended = {apply_edits(sentence.text, [edit]): rule for rule, edit in fixes}
        flagged.update(mended.values())
        right.update(rule for text, rule in mended.items() if sentence.confirms(text))
        for edit in sentence.corrections:
            swap = rivals.get(sentence.text[edit.start : edit.end].lower(), {}).get(
                edit.text.lower()
            )
            if swap and (pair := next((p for p in pairs if {*p} == {*swap[:2]}), None)):
                alone = sentence._replace(corrections=(edit,))
                flagged["/".join(pair)] += 1
                right["/".join(pair)] += any(map(alone.confirms, mended))
    for name in (*ERROR_RULES, *map("/".join, pairs)):
        if flagged[name]:
            label = f"`{name}`: findings" if name in RULES else f"{name}: corrections"
            yield [label, flagged[name], right[name], right[name] / flagged[name]]


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--learners", type=Path, help="score Write & Improve's M2 files instead")
    parser.add_argument("--sentences", type=int, help="read only this many of each edited set")
    options = parser.parse_args()
    checker, paths, code = Checker(), paths_from(options), options.language
    header = ["", "Count", "Right fixes", "Share"]
    if options.learners:
        rows = learner_rows(checker, write_and_improve(options.learners), code, [("make", "do")])
        table("Write & Improve", header, rows)
    if code == "es":
        pairs = [("ser", "estar"), ("por", "para")]
        table("COWS-L2H", header, learner_rows(checker, corpus(paths, code, "dev"), code, pairs))
    if not options.learners:
        print_alarms(checker, paths, code, options.sentences)


def only_adds_an_apostrophe(finding: Finding) -> bool:
    """*Its* to *it's*: true warnings, where a copy of a text has lost its apostrophes."""
    return _APOSTROPHE.sub("", finding.suggestions[0]) == finding.text


def print_alarms(checker: Checker, paths: Paths, code: str, most: int | None) -> None:
    sets = {name: texts[:most] for name, texts in edited(paths, code).items()}
    found = {
        name: (count_words(texts), findings_in(checker, texts, only(ERROR_RULES, code)))
        for name, texts in sets.items()
    }
    found["all"] = sum(w for w, _ in found.values()), [f for _, own in found.values() for f in own]

    def row(name: str, words: int, findings: Sequence[Finding]) -> list[object]:
        counts = [sum(each.rule == rule for each in findings) for rule in ERROR_RULES]
        counts += [len(findings), sum(map(only_adds_an_apostrophe, findings))]
        return [name, words, *(1e4 * count / words for count in counts)]

    header = ["", "Words", *ERROR_RULES, "All", "Of those, only an apostrophe"]
    rows = (row(name, *each) for name, each in found.items())
    table("Findings in 10,000 words of edited prose", header, rows)


if __name__ == "__main__":
    main()
