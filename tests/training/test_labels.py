"""Labels find their sentences in a copy of a source that was prepared in another way."""

import json
import lzma
import unicodedata

import pytest

from training import graded_texts, learners, substitute_data
from training.labelled_sentences import letters_key
from training.labelled_uses import labelled_uses, text_key
from training.paths import Paths
from training.pools import is_held_out, sentence_key

SENTENCE = "The café's owner didn't say \"commence\", so we commence (in part) at 9:30."


@pytest.fixture
def paths(tmp_path):
    return Paths(tmp_path / "data", tmp_path / "work")


@pytest.fixture
def labels(tmp_path, monkeypatch):
    monkeypatch.setattr(substitute_data, "LABELS", tmp_path / "labels")
    file = substitute_data.labels_file("en")
    file.parent.mkdir(parents=True)
    return file


def write_pool(paths, name, *sentences):
    (paths.open / name).mkdir(parents=True)
    with lzma.open(paths.open / name / "en.txt.xz", "wt", encoding="utf-8") as file:
        file.writelines(f"{sentence}\n" for sentence in sentences)


@pytest.mark.parametrize(
    "copy",
    [
        SENTENCE,
        "The café 's owner did n't say `` commence '' , so we commence ( in part ) at 9 : 30 .",
        "The  café’s owner didn’t say “commence”, so we\u00a0commence (in part) at 9:30.\r",
        "The cafés owner didnt say « commence », so we commence -- in part -- at 9.30",
        unicodedata.normalize("NFD", SENTENCE),
    ],
)
def test_a_label_finds_its_word_however_the_sentence_is_spelt_out(paths, labels, copy, capsys):
    write_pool(paths, "pool-cafe", "We commence at ten.", copy)
    key = letters_key(SENTENCE)
    labels.write_text(
        f"pool-cafe\t{key}\t33\tcommence\tstart,begin\topen\n"
        f"pool-cafe\t{key}\t41\tin part\t\thalf\n"
    )
    verb, phrase = substitute_data.labelled(paths, "en")
    assert (verb.word, phrase.word) == ("commence", "in part")
    assert verb.sentence[: verb.start].endswith("so we ")
    assert (verb.votes, verb.refused) == ({"start": 1, "begin": 0.5}, {"open"})
    assert (phrase.votes, phrase.refused) == ({}, {"half"})
    assert capsys.readouterr().err == ""


def test_of_two_like_sentences_the_held_out_one_is_taken(paths, labels):
    copies = ["We commence" + "!" * count for count in range(100)]
    held_out = next(filter(is_held_out, copies))
    first, last, *_ = (copy for copy in copies if not is_held_out(copy))
    write_pool(paths, "pool-cafe", first, held_out, last)
    labels.write_text(f"pool-cafe\t{letters_key(first)}\t2\tcommence\tstart\t\n")
    assert [each.sentence for each in substitute_data.labelled(paths, "en")] == [held_out]


def test_a_missing_source_or_sentence_is_skipped_and_counted(paths, labels, capsys):
    write_pool(paths, "pool-cafe", SENTENCE)
    labels.write_text(
        f"pool-gone\t{text_key(SENTENCE)}\t17\tsay\t+a\n"
        f"pool-gone\t{text_key(SENTENCE)}\t4\tcafé\t+a\n"
        f"pool-cafe\t{text_key('We commence at ten.')}\t3\tcommence\t+a\n"
        f"pool-cafe\t{text_key(SENTENCE)}\t11\towner\t+a\t-b\n",
        encoding="utf-8",
    )
    assert list(labelled_uses(paths, labels)) == [("pool-cafe", SENTENCE, 11, {"a"}, {"b"})]
    message = capsys.readouterr().err
    assert "skipped 3 of 4 labels" in message
    assert "2 in pool-gone, 1 in pool-cafe" in message


def test_a_correction_with_no_sentence_is_skipped_and_counted(paths, labels, monkeypatch, capsys):
    monkeypatch.setattr(learners, "LABELS", labels.parent.parent)
    text = "I did a mistake."
    row = json.dumps({"text": text, "l1": "ru", "split": "dev"}) + "\n"
    for name in ("realec/en", "realec/en-uncorrected", "eracond/en", "eslspok/en-uncorrected"):
        file = paths.open / f"learner-{name}.jsonl.xz"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(lzma.compress(row.encode()))
    labels.with_name("corrections.tsv").write_text(
        f"# A heading.\n{sentence_key(text)}\t2:5:made\n{sentence_key('It is gone.')}\n"
    )
    (found,) = learners.marked(paths, "en")["dev"]
    assert found.confirms("I made a mistake.")
    assert "corrections.tsv: skipped 1 of 2 labels" in capsys.readouterr().err


def test_a_graded_passage_runs_on_from_its_first_sentence(paths, labels, monkeypatch):
    monkeypatch.setattr(graded_texts, "LABELS", labels.parent.parent)
    write_pool(paths, "pool-cafe", "We came.", "We sat.", "We ate.", "We left.")
    key = text_key("We sat.")
    labels.with_name("text-levels.tsv").write_text(f"gone\t{key}\t1\t2\npool-cafe\t{key}\t2\t1.5\n")
    assert list(graded_texts.labelled_texts(paths)) == [(2, ("We sat. We ate.", 1.5))]


@pytest.mark.parametrize("language", ["en", "es", "nl"])
def test_the_shipped_labels_name_the_sources_that_they_lack(paths, language, capsys):
    assert list(substitute_data.labelled(paths, language)) == []
    assert " in pool-europarl" in capsys.readouterr().err
