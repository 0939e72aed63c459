"""A language's models and data, each loaded on first need."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from wordfit.models.catalogue.confusions import Confusions
from wordfit.models.catalogue.examples import ExamplePool
from wordfit.models.catalogue.families import FAMILIES_FILE, load_families
from wordfit.models.catalogue.prepositions import Prepositions
from wordfit.models.catalogue.sets import Catalogue, ConfusionSet
from wordfit.models.download.sources import ENCODERS, PARSERS
from wordfit.models.download.store import OnProgress, ensure
from wordfit.models.errors import ModelError
from wordfit.models.facts import HardWordFacts, WrongWordFacts, load_facts
from wordfit.models.grammar.inflection import Inflection
from wordfit.models.grammar.syntax import Syntax
from wordfit.models.languages import LANGUAGE_NAMES, language_folder
from wordfit.models.lazy import lazy
from wordfit.models.lexical.collocations import Collocations
from wordfit.models.lexical.compounds import Compounds
from wordfit.models.lexical.definitions import Definitions
from wordfit.models.lexical.fixed_pairs import FixedPairs
from wordfit.models.lexical.frames import Frame, read_frames
from wordfit.models.lexical.headwords import written_lines
from wordfit.models.lexical.idioms import Idioms
from wordfit.models.lexical.levels import Levels
from wordfit.models.lexical.lexicon import Lexicon
from wordfit.models.lexical.related import RelatedWords
from wordfit.models.lexical.thesaurus import Thesaurus
from wordfit.models.parser import load_parser
from wordfit.models.scorers.bilstm import BiLSTM
from wordfit.models.trees import Trees

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline
    from spacy.tokens import Doc

    from wordfit.models.scorers.encoders import Encoder
    from wordfit.models.scorers.masked import MaskedModel
    from wordfit.models.scorers.substitution import SubstitutionHeads
    from wordfit.models.scorers.subwords import Subwords
    from wordfit.models.scorers.tagger import Tagger


def _word_list(path: Path) -> frozenset[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if line[:1] != "#" for word in line.split())


class Language:
    def __init__(self, code: str, on_progress: OnProgress = lambda *_: None) -> None:
        self.code = code
        self.name = LANGUAGE_NAMES[code]
        self.facts = load_facts(code)
        self.written = language_folder(code) / "written"
        self.trained = language_folder(code) / "trained"
        self._on_progress = on_progress
        self._parsing = threading.Lock()
        self.trees = cache(self._load_trees)
        """By file name and the features that its extractor declares."""

    def download(self) -> tuple[Path, Path]:
        return self.parser_folder, self.encoder_folder

    def load(self) -> None:
        """The slow parts, side by side."""
        slow = "parser", "tagger", "masked_model", "confusions"
        if not all(name in vars(self) for name in slow):
            self.download()
            self._on_progress(f"Loading the {self.name} models", 0, None)
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(self.__getattribute__, slow))

    def parse(self, texts: Iterable[str]) -> list[Doc]:
        with self._parsing:
            return list(self.parser.pipe(texts))

    def _load_trees(self, name: str, declared: frozenset[str]) -> Trees:
        return Trees(self.trained / f"{name}.npz", declared)

    @property
    def hard_word_facts(self) -> HardWordFacts:
        if self.facts.hard_words is None:
            raise ModelError(f"wordfit has no model of hard words in {self.name}.")
        return self.facts.hard_words

    @property
    def wrong_word_facts(self) -> WrongWordFacts:
        if self.facts.wrong_words is None:
            raise ModelError(f"wordfit has no model of wrong words in {self.name}.")
        return self.facts.wrong_words

    @lazy
    def parser_folder(self) -> Path:
        return ensure(PARSERS[self.code], self._on_progress)

    @lazy
    def encoder_folder(self) -> Path:
        return ensure(ENCODERS[self.code], self._on_progress)

    @lazy
    def parser(self) -> Pipeline:
        return load_parser(self.parser_folder, self.facts.unused_by_parser)

    @lazy
    def _encoder(self) -> Encoder:
        from wordfit.models.scorers.encoders import shared_encoder

        return shared_encoder(self.encoder_folder, ENCODERS[self.code].heads_file)

    @lazy
    def masked_model(self) -> MaskedModel:
        return self._encoder.masked_model

    @lazy
    def tagger(self) -> Tagger:
        return self._encoder.tagger

    @lazy
    def subwords(self) -> Subwords:
        return self._encoder.subwords

    @lazy
    def substitution_heads(self) -> SubstitutionHeads:
        return self._encoder.substitution_heads

    @lazy
    def bilstm(self) -> BiLSTM:
        return BiLSTM(self.trained, self.facts.writes_compounds_closed)

    @lazy
    def inflection(self) -> Inflection:
        inflection: Inflection = import_module(f"wordfit.models.{self.code}.grammar").inflection
        return inflection

    @lazy
    def syntax(self) -> Syntax:
        syntax: Syntax = import_module(f"wordfit.models.{self.code}.grammar").syntax
        return syntax

    @lazy
    def lexicon(self) -> Lexicon:
        return Lexicon(self.trained / "lexicon.npz")

    @lazy
    def thesaurus(self) -> Thesaurus:
        return Thesaurus(self.written / "thesaurus.txt")

    @lazy
    def definitions(self) -> Definitions:
        families = self.hard_word_facts.families
        return Definitions(self.written / "definitions", families, self.compounds)

    @lazy
    def compounds(self) -> Compounds:
        return Compounds(self.lexicon, self.hard_word_facts.families.compound_links)

    @lazy
    def levels(self) -> Levels:
        labels, facts = self.written / "levels.txt", self.hard_word_facts
        tables = self.lexicon, self.thesaurus, self.definitions, facts.families, self.compounds
        return Levels(labels, facts.level_estimate, *tables)

    @lazy
    def frames(self) -> list[Frame]:
        return read_frames(self.written / "frames.toml")

    @lazy
    def fixed_pairs(self) -> FixedPairs:
        return FixedPairs(self.trained / "fixed-pairs.npz")

    @lazy
    def related(self) -> RelatedWords:
        return RelatedWords(self.trained / "related.npz")

    @lazy
    def collocations(self) -> Collocations:
        return Collocations(self.trained / "collocations.npz")

    @lazy
    def catalogue(self) -> list[ConfusionSet]:
        return list(self.sets_by_error)

    @lazy
    def sets_by_error(self) -> Catalogue:
        families = partial(load_families, self.trained / FAMILIES_FILE, self.facts.family_notes)
        return Catalogue(self.written / "catalogue", families)

    @lazy
    def confusions(self) -> Confusions:
        return Confusions.load(self.trained / "confusions.npz")

    @lazy
    def prepositions(self) -> Prepositions:
        return Prepositions(self.written / "prepositions")

    @lazy
    def idioms(self) -> Idioms:
        """In every form of their verb."""
        path = self.written / "idioms.txt"
        idioms = written_lines(path) if path.exists() else ()
        spellings = (self.inflection.phrase_forms(idiom, "v").values() for idiom in idioms)
        return Idioms(form for each in spellings for forms in each for form in forms)

    @lazy
    def example_pool(self) -> ExamplePool:
        return ExamplePool(self.written, self.trained, lambda: self.prepositions)

    @lazy
    def offensive(self) -> frozenset[str]:
        """Every form of the words that are never suggested or shown in an example."""
        return _word_list(self.written / "offensive.txt")

    @lazy
    def computing_terms(self) -> frozenset[str]:
        return _word_list(self.written / "computing-terms.txt")
