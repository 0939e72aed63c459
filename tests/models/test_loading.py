"""wordfit reads two libraries' files in its own way, and must get what they would."""

import gzip
from pathlib import Path

import lemminflect
import pytest
import spacy
from lemminflect import config

from wordfit.models.en.word_forms import listed_forms, listed_lemmas
from wordfit.models.language import Language


def test_english_forms_are_lemminflects():
    lines = gzip.decompress(Path(config.lemma_lu_fn).read_bytes()).decode().splitlines()[::40]
    for overrides in config.lemma_overrides_fn, config.infl_overrides_fn:
        lines += Path(overrides).read_text(encoding="utf-8").splitlines()
    odd = ["", "be", "can", "Went", "MICE", "zzzz", "censor,noun", "well-being"]
    for word in [*odd, *(line.partition(",")[0] for line in lines)]:
        assert listed_lemmas(word) == lemminflect.getAllLemmas(word)
        for pos in "NOUN", "VERB", "ADJ", "ADV":
            assert listed_forms(word, pos) == lemminflect.getAllInflections(word, pos)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("en", "The agent can't mark a number of zorbulent roots, e.g. these."),
        ("es", "El agente no pudo marcárselo al zorbulento."),
        ("nl", "De agent vangt 's ochtends o.a. zorbulent aan."),
    ],
)
def test_the_parse_is_spacys(code, text):
    language = Language(code)
    (ours,) = language.parse([text])
    pipeline = spacy.load(language.parser_folder, exclude=["ner"])
    assert dict(language.parser.vocab.vectors.key2row) == pipeline.vocab.vectors.key2row
    theirs = pipeline(text)
    assert ours.to_json() == theirs.to_json()
    assert (ours.tensor == theirs.tensor).all()
    assert [token.vector.tolist() for token in ours] == [token.vector.tolist() for token in theirs]
