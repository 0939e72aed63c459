"""Learns in which pairs a hard word is fixed: writers keep to it, and use no simpler word there."""

from __future__ import annotations

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import spacy

from training import wordnets
from training.checkpoints import remembered
from training.paths import LABELS, Paths, command_line, paths_from
from training.pools import pools
from wordfit.models.language import Language
from wordfit.models.lexical.fixed_pairs import pair_key, pairs_around, singular
from wordfit.models.lexical.headwords import written_lines
from wordfit.models.lexical.spellings import spellings_of
from wordfit.models.tables import save_table
from wordfit.models.words import lower_tokens

_FEWEST_USES = 4
_LEAST_TIMES_CHANCE = 60
_MOST_SHARE_OF_RIVALS = 0.25


def rivals_by_form(language: Language) -> dict[str, set[str]]:
    """Each listed word's forms, with those of its one-word substitutes."""
    rivals: dict[str, set[str]] = defaultdict(set)
    for entry in language.thesaurus:
        for tag, forms in language.inflection.phrase_forms(entry.headword, entry.pos).items():
            others = (language.inflection.inflect(word, entry.pos, tag) for word in entry.words)
            rivals[singular(forms[0])] |= {singular(each) for each in others if each}
    return {form: others - {form} for form, others in rivals.items() if form.isalpha()}


def pairs_in(language: Language, texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    links, spellings = language.hard_word_facts.pair_links, spellings_of(language.code)
    stop_words = spacy.blank(language.code).Defaults.stop_words
    for text in texts:
        words = lower_tokens(spellings.respelled(text, 0))
        # A function word is half of no term.
        content = [word if word in links or word not in stop_words else "." for word in words]
        for index, word in enumerate(content):
            if word.isalpha() and word not in links:
                yield from ((singular(word), pair) for pair in pairs_around(content, index, links))


def counted(paths: Paths, language: Language) -> Counter[tuple[str, str]]:
    # Short conversational sentences have few hard words, and no terms.
    prose = (pool for name, pool in pools(paths, language.code).items() if "tatoeba" not in name)
    return Counter(pairs_in(language, (text for pool in prose for text in pool)))


def kept_to(
    counts: Counter[tuple[str, str]], rivals: dict[str, set[str]]
) -> Iterator[tuple[str, str]]:
    words: Counter[str] = Counter()
    places: Counter[str] = Counter()
    for (word, pair), count in counts.items():
        words[word] += count
        places[pair] += count
    total = counts.total()
    for (word, pair), count in counts.items():
        if (
            count >= _FEWEST_USES
            and word in rivals
            and count * total >= _LEAST_TIMES_CHANCE * words[word] * places[pair]
            and sum(counts[rival, pair] for rival in rivals[word]) <= _MOST_SHARE_OF_RIVALS * count
        ):
            yield word, pair


def english_terms(paths: Paths, wordnet: Path) -> Iterator[str]:
    """WordNet's nouns, and those of a medical dictionary."""
    nouns = (wordnet / "index.noun").read_text("utf-8").splitlines()
    yield from (line.partition(" ")[0].replace("_", " ") for line in nouns)
    glossary = paths.open / "plain-health" / "nci-definitions.tsv.xz"
    with lzma.open(glossary, "rt", encoding="utf-8") as lines:
        yield from (line.partition("\t")[0] for line in lines)


def spanish_terms(language: Language) -> Iterator[str]:
    """The wordnet's nouns and the model-written terms, in each of their forms."""
    terms = [(noun, "n") for noun in wordnets.all_lemmas("n", "es") if " " in noun]
    for line in written_lines(LABELS / "es" / "terms.txt"):
        pos, _, phrases = line.partition(" ")
        terms += [(phrase, pos) for phrase in phrases.split(", ")]
    for term in terms:
        for forms in language.inflection.phrase_forms(*term).values():
            yield from forms


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    options = parser.parse_args()
    paths, language = paths_from(options), Language(options.language)
    rivals = rivals_by_form(language)
    is_english = language.code == "en"
    terms = english_terms(paths, options.wordnet) if is_english else spanish_terms(language)
    listed = {each for each in pairs_in(language, terms) if each[0] in rivals}
    counts = remembered(paths, f"pairs-{language.code}", lambda: counted(paths, language))
    fixed = listed.union(kept_to(counts, rivals))
    keys = sorted({pair_key(*each) for each in fixed})
    steps = np.diff(keys, prepend=0).astype(np.uint32)
    save_table(language.trained / "fixed-pairs.npz", key_steps=steps)
    print(len(keys), "pairs")


if __name__ == "__main__":
    main()
