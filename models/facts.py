"""What a language.toml holds. A key that is missing or unknown is an error."""

from __future__ import annotations

from dataclasses import dataclass, field

from cattrs import Converter

from wordfit.models.languages import language_table
from wordfit.models.lexical.families import Families
from wordfit.models.lexical.levels import LevelEstimate


@dataclass(frozen=True)
class ReaderLimits:
    """Levels run from 1 (A1) to 6."""

    hard: float
    """The level above which a word is hard for this reader."""
    formal: float
    """The same for a formal stand-in for an everyday word."""
    zipf: float
    """The frequency from which a word is too common to call hard."""


@dataclass(frozen=True)
class FixChances:
    """The least chance that a fix is right."""

    barely_hard: float
    """For a finding on a word one level above the reader."""
    hard: float
    """And on one that is two or more above."""
    stand_in: float
    offer: float
    """For a further suggestion."""
    lead_of_sure: float
    """Added to a sure fix's chance, to order the suggestions."""
    sure: float
    """For a finding whose fix the thesaurus marks as sure."""
    very_sure: float
    """The same for a formal stand-in, or a fix of several words: the trees underrate both."""


@dataclass(frozen=True)
class ZipfLimits:
    rarest_form: float
    """That may be suggested."""
    mass_plural_gap: float
    """A plural this much rarer than its singular is a mass noun's."""
    commonest_content_word: float
    commonest_telling_word: float
    """That shows, when a gloss and a meaning share it, that they are about one thing."""


@dataclass(frozen=True)
class MisspellingFacts:
    likeness: float
    """To the word that was meant, as difflib measures it."""
    least_zipf: float
    """Of that word."""


@dataclass(frozen=True)
class RankingFacts:
    """For a word's substitutes from every source, as *Simpler Words* gives them."""

    weight_of_chance: float
    """The log odds that it would do, beside the ranker's score."""
    weight_of_mark: float
    """The thesaurus's, that it is sure or loose."""
    least_chance: float
    least_chance_of_a_guess: float
    """Where neither the thesaurus nor the wordnet has anything to say."""


@dataclass(frozen=True)
class MisfitFacts:
    """When the counts show that a substitute does not take the complement that the word has."""

    frame_gain: float
    frame_lift: float
    """It lacks the verb's frame if it is below both of these."""
    preposition_lift: float
    """It lacks the preposition if the word is this far above 0 with it, and it is as far below."""
    factor: float
    """Of its chance, if so."""


@dataclass(frozen=True)
class TermFacts:
    """What makes a noun one of a document's terms of art."""

    fewest_uses: int
    times_the_usual_rate: float


@dataclass(frozen=True)
class HardWordFacts:
    levels: dict[str, ReaderLimits]
    level_names: tuple[str, ...]
    """How a hint's message gives each level, from A1."""
    chances: FixChances
    level_estimate: LevelEstimate
    zipfs: ZipfLimits
    misspellings: MisspellingFacts
    ranking: RankingFacts
    misfits: MisfitFacts
    terms: TermFacts
    least_level_gain: float
    """Of a substitute over the writer's word."""
    rarest_listed: float
    """Below this Zipf frequency, a word's absence from the thesaurus says nothing."""
    most_spelled_out: int
    """Of a word's substitutes that have several pieces, how many are scored piece by piece."""
    negations: tuple[str, ...]
    """Prefixes that make a word its opposite."""
    rarest_well_tagged: float = 3.3
    """Below this Zipf frequency, the thesaurus may overrule the tagger's part of speech."""
    has_readers_marks: bool = True
    """Without them there are no trees for a word's complexity, and its level decides."""
    reflexive_pronouns: tuple[str, ...] = ()
    """Before a verb, these rule out a substitute that is seldom seen with them."""
    prefixes: tuple[str, ...] = ()
    """Before a hyphen, these are no words."""
    explanations: tuple[str, ...] = ()
    """Patterns by which a text explains WORD. A group named `gloss` must be about its meaning."""
    shortest_rare_term: int = 0
    """From this length, a word in no list is hard, unless it looks misspelled. 0 is never."""
    mentions: tuple[str, ...] = ()
    """Patterns by which a text talks about WORD, with no quotation marks."""
    contrasts: tuple[str, ...] = ()
    """Sets of words, such as the days, that fit the same places and never mean the same."""
    pair_links: tuple[str, ...] = ()
    """The words that may stand inside a fixed pair, as in *null and void*."""
    families: Families = field(default_factory=Families)


@dataclass(frozen=True)
class LearnerFacts:
    """What tells a learner's text from an edited one, where a finding must be surer."""

    errors_a_word: float
    """How many findings a learner's text gets."""
    words_assumed: int
    """A text is read as if it began with this many words by a learner."""
    most_lead: float
    """A finding this far past its threshold, in log odds, is shown in any text."""


@dataclass(frozen=True)
class ChoiceWeights:
    """Of the other models in `choose`, beside the masked one."""

    bilstm: float
    tagger: float = 0
    """The masked model is unfair to a verb of several pieces."""


@dataclass(frozen=True)
class WrongWordFacts:
    learners: LearnerFacts
    least_doubt: float
    """That some word is wrong, half way through the tagger, for it to read on."""
    least_suspicion: float
    """The tagger's chance from which a fix is looked at closely."""
    least_chance: dict[str, float]
    """By rule: the judge's chance that a teacher would make the fix, from which it is shown."""
    first_language_weight: float
    """How many times likelier an error is if the writer's first language leads to it."""
    user_margin: float
    """By how much, in log probability, the masked model must prefer a word of a user's own set."""
    sure_of_a_frame: float
    """The tagger's chance from which the preposition after a fix changes with it."""
    lift_of_a_pattern: float
    """From which a message says that the word before a preposition chooses it."""
    shown_error: str
    """A pattern for the start of a sentence that is labelled as an example of an error."""
    choice_weights: ChoiceWeights
    vague_objects: dict[str, list[str]] = field(default_factory=dict)
    """By verb: objects that may stand for anything, and so cannot show that it is wrong."""


@dataclass(frozen=True)
class Leads:
    """Of a gap's answer over a wrong choice, in log probability."""

    in_all: float
    from_sentence: float
    """A common word leads a rare one anywhere, and that says nothing of the gap."""


@dataclass(frozen=True)
class RepeatCosts:
    """What an example loses for each chosen one that it repeats, on the scale of its score."""

    form: float
    word_before: float
    word_after: float
    all_words: float


@dataclass(frozen=True)
class LessonFacts:
    best_length: int
    """Of an example, in words."""
    easy_words: int
    """How many of the commonest words make an example no harder."""
    too_alike: float
    """The share of words in common from which two sentences are one."""
    repeat_costs: RepeatCosts
    least_leads: Leads
    least_leads_over_a_sure_error: Leads


@dataclass(frozen=True)
class Facts:
    rules: tuple[str, ...]
    unused_by_parser: tuple[str, ...]
    messages: dict[str, str]
    prose: dict[str, list[str]]
    """As prose/conventions.py describes."""
    lessons: LessonFacts
    hard_words: HardWordFacts | None = None
    wrong_words: WrongWordFacts | None = None
    family_notes: dict[str, str] = field(default_factory=dict)
    """By part of speech, or by that and the last two letters: what such a word is for."""
    writes_compounds_closed: bool = False


def load_facts(code: str) -> Facts:
    return Converter(forbid_extra_keys=True).structure(language_table(code), Facts)
