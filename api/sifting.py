"""Keeps the flags that the whole document and the writer's settings allow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from wordfit.analyzers.document import Terms, quotations
from wordfit.analyzers.results import Analysis
from wordfit.files import is_source
from wordfit.findings import Finding
from wordfit.placing import place
from wordfit.prose import PLACEHOLDER
from wordfit.reading import Key, Located
from wordfit.settings import Settings


def sift(
    source: str,
    markup: str,
    sentences: Sequence[Located],
    analyses: Mapping[Key, Analysis],
    settings: Settings,
) -> list[Finding]:
    analysed = [(s, analysis) for s in sentences if (analysis := analyses.get(s.key)) is not None]
    blocks = dict.fromkeys(sentence.block for sentence in sentences)
    with_code = sum(PLACEHOLDER in block.text for block in blocks)
    terms = Terms(
        Counter(lemma for _, analysis in analysed for lemma in analysis.hard_lemmas),
        sum(part.end - part.start for (_, part, _), _ in analysed),
        1 if is_source(markup) else with_code / max(1, len(blocks)),
    )
    findings = []
    flagged = ((sentence, flag) for sentence, analysis in analysed for flag in analysis.flags)
    for block, group in groupby(flagged, key=lambda pair: pair[0].block):
        quoted = quotations(block.text)
        for (_, part, (_, text)), flag in group:
            allowed = settings.allowed.get(flag.rule, ())
            if flag.lemma in allowed or text[flag.start : flag.end].lower() in allowed:
                continue
            if terms.has(flag):
                continue
            is_quoted = any(start <= part.start + flag.start < end for start, end in quoted)
            if is_quoted and flag.rule == "complex-word":
                continue
            finding = place(flag, source, block, part)
            if finding and terms.is_manual and _is_italic_name(finding, source):
                continue
            if finding and not (settings.dismissed and finding.fingerprint in settings.dismissed):
                findings.append(finding)
    return sorted(findings, key=lambda finding: finding.start)


def _is_italic_name(finding: Finding, source: str) -> bool:
    """A manual puts a parameter's name, or a term that it defines, alone between asterisks."""
    before, after = (
        source[max(0, finding.start - 2) : finding.start],
        source[finding.end : finding.end + 2],
    )
    return (
        finding.rule == "complex-word"
        and before.count("*") == after.count("*") == 1
        and before[-1] == after[0] == "*"
    )
