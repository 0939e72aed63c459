"""Lists the words of one family, which learners confuse: *success*, *succeed*, *successful*."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from training.parted_words import parted_words
from training.wordnets import all_lemmas, synsets
from wordfit.models.catalogue.families import FAMILIES_FILE
from wordfit.models.language import Language

Word = tuple[str, str]
"""A lemma, and its part of speech."""

_RAREST = 3.3
_RAREST_ADVERB = 3.0
_SHORTEST_STEM = 4
_PEOPLE_AND_TOOLS = ("er", "or", "ist", "ant", "ee", "ian")
_HEADER = "# By training.families, from WordNet: pairs of words of one family, as WORD/POS.\n"


def _is_common(language: Language, lemma: str, pos: str) -> bool:
    """Common as this part of speech, and not only as another."""
    rarest = _RAREST_ADVERB if pos == "r" else _RAREST
    if not lemma.isalpha() or lemma in language.offensive or language.lexicon.zipf(lemma) < rarest:
        return False
    uses = {
        each: sum(
            sense.count()
            for synset in synsets(lemma, each, "en")
            for sense in synset.lemmas()
            if sense.name() == lemma
        )
        for each in "nvar"
    }
    is_gerund = pos == "n" and lemma.endswith("ing")
    is_agent = pos == "n" and lemma.endswith(_PEOPLE_AND_TOOLS)
    return uses[pos] >= 0.15 * sum(uses.values()) and not is_gerund and not is_agent


def _derived(lemma: str, pos: str) -> Iterator[Word]:
    for synset in synsets(lemma, pos, "en")[:3]:
        for sense in (sense for sense in synset.lemmas() if sense.name() == lemma):
            for other in (*sense.derivationally_related_forms(), *sense.pertainyms()):
                yield other.name(), other.synset().pos().replace("s", "a")
    if pos == "a" and lemma.endswith("ing"):
        yield f"{lemma[:-3]}ed", "a"
    for ending in ("ful", "ous", "al", "y", "ed", "ing", "ive") if pos == "a" else ():
        if lemma.endswith(ending) and _is_made_from(lemma.removesuffix(ending), lemma):
            yield lemma.removesuffix(ending), "n"


def _is_made_from(noun: str, adjective: str) -> bool:
    """A short word is often the start of another by chance, as *fort* is of *forty*."""
    meanings = (synset.definition() for synset in synsets(adjective, "a", "en"))
    if any(re.search(rf"\b{noun}s?\b", meaning) for meaning in meanings):
        return True
    if adjective.endswith(("ed", "ing")):
        # "Caring" is from "care", not "car".
        return bool(synsets(noun, "v", "en")) and not synsets(f"{noun}e", "v", "en")
    return len(noun) > _SHORTEST_STEM or adjective.endswith("ful")


def _share_a_stem(first: str, second: str) -> bool:
    shorter = min(len(first), len(second))
    stem = max(min(_SHORTEST_STEM, shorter - 1), shorter - 4)
    return first[:stem] == second[:stem]


def families(language: Language) -> list[list[Word]]:
    words = {
        (lemma, pos)
        for pos in "nvar"
        for lemma in all_lemmas(pos, "en")
        if lemma in language.lexicon and len(lemma) > 2 and _is_common(language, lemma, pos)
    }
    links: dict[Word, set[Word]] = defaultdict(set)
    for word in words:
        for other in words.intersection(_derived(*word)):
            if _share_a_stem(word[0], other[0]):
                links[word].add(other)
                links[other].add(word)
    found, seen = [], set()
    for word in sorted(links):
        family, waiting = set(), [word]
        while waiting:
            if (member := waiting.pop()) not in seen:
                seen.add(member)
                family.add(member)
                waiting += links[member]
        if len({lemma for lemma, _ in family}) > 1:
            found.append(sorted(family))
    return found


def _are_confused(language: Language, first: Word, second: Word) -> bool:
    """Not two forms of one word, which is grammar; nor two of a kind, which differ in meaning."""
    for (word, _), other in (first, second), (second, first):
        if any(word in forms for forms in language.inflection.forms(*other).values()):
            return False
    return first[1] != second[1] or (first[1], *sorted([first[0][-2:], second[0][-2:]])) == (
        "a",
        "ed",
        "ng",
    )


def main() -> None:
    language, branch = Language("en"), parted_words().get
    pairs = (
        (first, second)
        for family in families(language)
        for first, second in combinations(family, 2)
        if branch(first[0]) == branch(second[0])
    )
    lines = (" ".join(map("/".join, pair)) for pair in pairs if _are_confused(language, *pair))
    path = language.trained / FAMILIES_FILE
    path.write_text(_HEADER + "".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
