import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from fixing import fixed, is_left_alone, span_of

import wordfit
from wordfit.settings import Settings

ENGLISH = "We utilize the tool every day."
SPANISH = "Vamos a efectuar el pago mañana por la tarde."
DUTCH = "Ik heb gisteren een grote fout gedaan."
FRENCH = "Le film commence à midi et il se termine à deux heures."


def results(text, language):
    """The text after each suggestion."""
    return [
        text[: finding.start] + suggestion + text[finding.end :]
        for finding in wordfit.check(text, language=language)
        for suggestion in finding.suggestions
    ]


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("Mañana efectuaremos el pago.", "Mañana haremos el pago."),
        ("Su abuelo falleció en el hospital.", "Su abuelo murió en el hospital."),
        ("Los niños retornaron a casa.", "Los niños volvieron a casa."),
        ("No creo que la lluvia ocasione daños.", "No creo que la lluvia cause daños."),
        ("Vimos unas casas vetustas.", "Vimos unas casas viejas."),
    ],
)
def test_a_spanish_fix_agrees_in_person_tense_gender_and_number(text, simpler):
    assert simpler in results(text, "es")


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("Volvió a su antigua morada.", "Volvió a su antiguo hogar."),
        ("Vive en el domicilio más antiguo.", "Vive en la casa más antigua."),
        ("Llegó al domicilio de sus padres.", "Llegó a la casa de sus padres."),
    ],
)
def test_articles_and_adjectives_change_with_a_spanish_noun(text, simpler):
    assert simpler in results(text, "es")


def test_a_noun_keeps_its_gender_where_a_distant_word_shows_it():
    assert "Vimos la casa del capitán." in results("Vimos el domicilio del capitán.", "es")
    found = results("El domicilio del capitán es muy antiguo.", "es")
    assert not [each for each in found if "casa" in each]


def test_findings_on_a_noun_and_its_adjective_never_overlap():
    text = "La víctima mostraba lesiones traumáticas en una vetusta morada."
    findings = wordfit.check(text, language="es", level="a2")
    assert len(findings) > 1
    assert all(first.end <= second.start for first, second in pairwise(findings))


def test_spanish_words_have_scores_and_substitutes():
    sentence = "El perro comió con gran parsimonia."
    easy, hard = (
        wordfit.complexity(*span_of(sentence, word), language="es")
        for word in ("perro", "parsimonia")
    )
    assert easy < 0.5 < hard
    assert "calma" in wordfit.substitutes(*span_of(sentence, "parsimonia"), language="es")[:3]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        (DUTCH, "Ik heb gisteren een grote fout gemaakt."),
        ("Hij maakt elke zaterdag boodschappen.", "Hij doet elke zaterdag boodschappen."),
        ("Zij deden veel fouten.", "Zij maakten veel fouten."),
        ("Ik denk dat hij een fout doet.", "Ik denk dat hij een fout maakt."),
        ("Hij heeft een beginnersfout gedaan.", "Hij heeft een beginnersfout gemaakt."),
        ("Ik ken niet waar hij woont.", "Ik weet niet waar hij woont."),
        ("Het boek legt op de tafel.", "Het boek ligt op de tafel."),
    ],
)
def test_a_wrong_dutch_verb_is_replaced_in_its_tense(text, right):
    assert fixed(text, language="nl") == right


@pytest.mark.parametrize(
    "text",
    [
        "Ik maak de keuken schoon.",
        "Doe de deur open.",
        "Zij doet morgen mee met de wedstrijd.",
        "Dat heeft er niets mee te maken.",
        "Waar maken ze dat?",
        "Ik zou ook graag zoiets willen maken.",
        "U kunt het bedrag in termijnen voldoen.",
    ],
)
def test_separable_dutch_verbs_and_idioms_are_left_alone(text):
    assert is_left_alone(text, language="nl")


def test_dutch_has_examples():
    found = wordfit.examples(["maken", "doen"], language="nl")
    assert [len(sentences) for sentences in found.values()] == [5, 5]


def check(folder, text, *options):
    (folder / "a.md").write_text(text, encoding="utf-8")
    command = [Path(sys.executable).with_name("wordfit"), "check", "--format", "json", *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return json.loads(done.stdout), done.stderr


def test_each_paragraph_goes_to_its_own_language(tmp_path):
    (tmp_path / "wordfit.toml").write_text('languages = ["en", "es", "nl"]')
    findings, _ = check(tmp_path, "\n\n".join([ENGLISH, SPANISH, FRENCH, DUTCH]))
    assert [finding["text"] for finding in findings] == ["utilize", "efectuar", "gedaan"]
    for finding, word in zip(findings, ("readers", "lectores", "Gebruik"), strict=True):
        assert word in finding["message"]


def test_a_language_that_is_off_gets_one_notice(tmp_path):
    assert Settings().languages == ("en",)
    (tmp_path / "b.md").write_text(SPANISH, encoding="utf-8")
    findings, messages = check(tmp_path, f"{SPANISH}\n\n{SPANISH}")
    assert findings == []
    assert messages.count('languages = ["en", "es"]') == 1
