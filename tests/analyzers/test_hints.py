import re

import pytest
from fixing import HINT, hinted, span_of

import wordfit
from wordfit.checker import Checker
from wordfit.findings import fingerprint
from wordfit.functions import _checker
from wordfit.settings import Settings


@pytest.fixture
def checker() -> Checker:
    """The one that has the models loaded already."""
    return _checker()


def marked(checker, text, markup="text", **settings):
    found = checker.check(text, markup, Settings(**settings))
    return [(each.words, each.rule) for each in found]


def test_a_hint_has_the_level_and_meaning_and_no_fix():
    (hint,) = wordfit.check("Your arrears have grown.")
    assert hint.message == "“arrears” is a C2 word: money that you should have paid already."
    assert (hint.rule, hint.text, hint.suggestions) == (HINT, "arrears", [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A bailiff may visit and you will incur costs.", ["bailiff", "incur"]),
        (
            "You agree to indemnify us, and we may terminate your account.",
            ["indemnify", "terminate"],
        ),
        ("Tell us of any urticaria, as its efficacy may fall.", ["urticaria", "efficacy"]),
        ("It is a drug-induced sleep.", ["induced"]),
        ("Do not take it with mycophenolate.", ["mycophenolate"]),
        ("Urticaria may follow.", ["Urticaria"]),
        ("WE DO NOT INDEMNIFY YOU.", ["INDEMNIFY"]),
    ],
)
def test_every_hard_word_is_marked(text, words):
    assert [each.words for each in wordfit.check(text)] == words


@pytest.mark.parametrize(
    "text",
    [
        "The pain in my stomach had no effect on the exact rent, except in this season.",
        "I definately recieve alot of mail from the goverment, wich is beautifull.",
        "It is neccesary and intresting, but unfortunatly the restaraunt is everywherenow.",
        "Baker and Mr Sexton met at the Arsenal Hotel.",
        "Larder saves your files. We like Larder.",
        "The NHS and NATO wrote to us.",
        "According to her, it doesn't matter, and we won't go.",
        "They spoke calmly of their unhappiness.",
        "Go to the bank on the corner.",
        "He said, “The bailiff will come.”",
    ],
)
def test_easy_words_misspellings_names_and_quotations_get_none(text):
    assert hinted(f"{text}\n\nIt is urticaria.") == ["urticaria"]


def test_only_the_first_use_that_is_checked_gets_one():
    off = "<!-- wordfit: off -->\n\nA bailiff.\n\n<!-- wordfit: on -->"
    text = f"{off}\n\nBailiffs come. Pay the bailiff."
    assert hinted(text, markup="markdown") == ["Bailiffs"]


@pytest.mark.parametrize(
    "text",
    [
        "You may get urticaria (an itchy rash).",
        "You may get itchy red spots (urticaria).",
        "You may get urticaria, which means red spots.",
        "You may get red spots. This is called urticaria.",
        "You may get a skin problem called urticaria after a day.",
        "Urticaria is a problem that makes your skin red.",
        "Urticaria: raised, red areas on the skin",
        "# Urticaria\n\nUrticaria means red spots.",
        "You may get <dfn>urticaria</dfn>.",
    ],
)
def test_a_word_that_the_text_explains_gets_none(text):
    found = hinted(f"{text}\n\nThe urticaria will go. A bailiff came.", markup="markdown")
    assert "bailiff" in found
    assert "urticaria" not in map(str.lower, found)


@pytest.mark.parametrize(
    "text",
    [
        "Urticaria is a worry for many.",
        "You may get urticaria (see page 4).",
        "You may get urticaria, or a cold.",
        "Urticaria means that you must stop.",
    ],
)
def test_a_remark_beside_a_word_does_not_explain_it(text):
    assert [word.lower() for word in hinted(text)] == ["urticaria"]


@pytest.mark.parametrize(
    ("sentence", "word", "meaning"),
    [
        ("The league may sanction players who cheat.", "sanction", "punish"),
        ("The church did not sanction the plan.", "sanction", "allow"),
        ("Brush your teeth to remove plaque.", "plaque", "teeth"),
        ("Plaque can block the arteries of the heart.", "Plaque", "blood"),
        ("A bronze plaque on the wall honours the poet.", "plaque", "sign"),
        ("The court awarded her damages.", "damages", "money"),
        ("She has a power of attorney.", "attorney", "right to act"),
        ("They climbed arduously.", "arduously", "“arduous” means"),
        ("She has leukaemia.", "leukaemia", "blood"),
    ],
)
def test_the_sense_is_the_one_in_the_sentence(sentence, word, meaning):
    assert meaning in wordfit.define(*span_of(sentence, word))


@pytest.mark.parametrize("word", ["dog", "Baker", "recieve", "dog will"])
def test_an_easy_word_a_name_or_a_misspelling_has_no_definition(word):
    assert wordfit.define(*span_of("Mr Baker's dog will recieve it.", word)) is None


def test_a_term_gets_one_hint_and_none_of_its_words_a_fix():
    (hint,) = wordfit.check("Tell us about any adverse reactions.")
    assert re.match(r"“adverse reactions” is a C\d phrase: \w", hint.message)


def test_a_higher_level_gets_fewer_hints():
    text = "In the forest our tenant paid for the damages, and for the arrears."
    counts = [len(wordfit.check(text, level=level)) for level in ("a1", "b1", "b2", "c1")]
    assert counts == [4, 3, 2, 1]


def test_a_manual_s_everyday_terms_get_none():
    text = "The callback takes a parameter and reads the directory. It is a panacea."
    assert "parameter" in hinted(text, markup="markdown")
    found = wordfit.check(f"Call `run()`. {text}", markup="markdown")
    assert [each.words for each in found] == ["panacea"]


def test_a_word_is_a_manual_s_term_only_in_its_company():
    assert hinted("Call `run()` to make a shallow copy.", markup="markdown") == []
    assert hinted("Call `run()` in a shallow lake.", markup="markdown") == ["shallow"]


def test_a_word_whose_fix_would_damage_markup_gets_one():
    assert hinted("We util*ize* the tool.", markup="markdown") == ["util*ize"]


def test_a_word_that_is_allowed_or_dismissed_as_hard_does_not_come_back(checker):
    text = "We utilize it. Pay the bailiffs. The bailiff came."
    assert marked(checker, text) == [("utilize", "complex-word"), ("bailiffs", HINT)]
    assert marked(checker, text, allowed={"complex-word": frozenset({"utilize", "bailiff"})}) == []
    dismissed = {
        fingerprint("complex-word", 3, "We utilize it."),
        fingerprint("complex-word", 4, "The bailiff came."),
    }
    assert marked(checker, text, dismissed=frozenset(dismissed)) == []


def test_each_rule_works_with_the_other_off(checker):
    text = "We utilize it. " + "The adversary attacked at night. " * 3
    assert marked(checker, text, severity={"complex-word": "info"}) == [("utilize", "complex-word")]
    assert marked(checker, text, severity={HINT: "hint"}) == [
        ("utilize", HINT),
        ("adversary", HINT),
    ]


def test_dialogue_is_checked_on_request_but_a_mention_never(checker):
    text = (
        "“We utilize it,” he said. Tom smiled: “The bailiff is here.” The word “commence” is long."
    )
    assert marked(checker, text) == []
    found = marked(checker, text, check_quotations=True)
    assert found == [("utilize", "complex-word"), ("bailiff", HINT)]


def test_every_running_word_has_its_lemma_and_level(checker):
    text = "Mr Baker's *bailiffs* recieve `code`."
    words = checker.dictionary.words(text, "markdown", Settings())
    assert [text[word.start : word.end] for word in words if word.is_name] == ["Mr", "Baker"]
    bailiff, misspelled = words[2:]
    assert (bailiff.lemma, bailiff.level_name, misspelled.level) == ("bailiff", "c1", None)
    assert bailiff.definition.startswith("an official")


@pytest.mark.parametrize(
    ("text", "words", "meaning"),
    [
        ("Time-consuming tasks are the worst.", "Time-consuming", "taking a lot of time"),
        ("We fine-tuned the plan.", "fine-tuned", "small changes"),
        ("It is a short-sighted plan.", "short-sighted", "the future"),
        ("It is a memory-consuming program.", "consuming", "using a lot"),
        ("We took a London-bound train.", "bound", "going to"),
    ],
)
def test_a_hyphenated_compound_has_its_own_meaning(text, words, meaning):
    (hint,) = wordfit.check(text)
    assert hint.text == words
    assert meaning in hint.message


@pytest.mark.parametrize(
    "text", ["She is an old-fashioned, open-minded woman.", "He left the well - being tired."]
)
def test_an_easy_compound_and_a_dash_get_no_hint(text):
    assert wordfit.check(text) == []


def test_a_meaning_is_not_that_of_another_part_of_speech():
    (finding,) = (f for f in wordfit.check("We had a nice journey.", level="a1") if f.start == 14)
    assert "to travel" not in finding.message
    assert wordfit.define("He was deceased on arrival.", 7, 15) == "no longer alive"
