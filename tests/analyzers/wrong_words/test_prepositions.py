import pytest
from fixing import fixed, is_left_alone, without_hints

import wordfit
from wordfit.checker import Checker
from wordfit.settings import Settings


@pytest.mark.parametrize(
    ("text", "shown", "fix", "pattern"),
    [
        ("The price depends of the size.", "of", "on", "depend on"),
        ("My birthday is on March.", "on", "in", "in March"),
        ("We often listen the radio.", "listen", "listen to", "listen to"),
        ("We discussed about the plan.", "discussed about", "discussed", "discuss"),
        ("I look forward for your answer.", "for", "to", "look forward to"),
        ("In my point of view, it is too risky.", "In", "From", "from my point of view"),
        ("It was very kind from you to wait.", "from", "of", "kind of you"),
        ("The film is based in a true story.", "in", "on", "based on"),
        ("I received a parcel of my aunt.", "of", "from", "receive … from"),
        ("We ran out from milk.", "from", "of", "run out of"),
        ("I want to thank Maria her help.", "her", "for her", "thank … for"),
        ("Today we face with very big problems.", "face with", "face", "face very big problems"),
    ],
)
def test_a_wrong_missing_or_extra_preposition_names_its_pattern(text, shown, fix, pattern):
    (finding,) = without_hints(text)
    assert (finding.rule, finding.text, finding.suggestions) == ("preposition", shown, [fix])
    assert f"“{pattern}" in finding.message
    assert finding.reason


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("In Sunday we went to the beach.", "On Sunday we went to the beach."),
        ("In last year I moved to Rome.", "Last year I moved to Rome."),
        ("I want to thank Maria her help.", "I want to thank Maria for her help."),
        ("I waited the bus for an hour.", "I waited for the bus for an hour."),
        ("CAN YOU EXPLAIN ME THE RULE?", "CAN YOU EXPLAIN THE RULE TO ME?"),
    ],
)
def test_capitals_and_spaces_are_right_after_the_fix(text, right):
    assert fixed(text) == right


@pytest.mark.parametrize(
    ("text", "right", "pattern"),
    [
        ("I go to work with the bus.", "I go to work by bus.", "by bus"),
        ("He was killed with a car.", "He was killed by a car.", "by a car"),
        ("I found it in internet.", "I found it on the internet.", "on the internet"),
        ("I was born in May 5.", "I was born on May 5.", "on May 5"),
        ("He said me sorry and left.", "He said sorry to me and left.", "say … to"),
        ("Can you explain me the rule?", "Can you explain the rule to me?", "explain … to"),
        ("She explained us why it was late.", "She explained to us why it was late.", "explain to"),
    ],
)
def test_articles_and_word_order_are_right_after_the_fix(text, right, pattern):
    assert fixed(text) == right
    assert f"“{pattern}”" in without_hints(text)[0].message


def test_a_fix_keeps_the_markup_around_it():
    text = "We often *listen* the radio, and we discussed about **the plan**."
    mended = fixed(text, markup="markdown")
    assert mended.replace("*", "") == "We often listen to the radio, and we discussed the plan."
    assert mended.count("*") == text.count("*") and "**the plan**" in mended


@pytest.mark.parametrize(
    "text",
    [
        "We play tennis at the weekend.",
        "We play tennis on the weekend.",
        "This town is different to mine.",
        "This town is different than mine.",
        "I will see you Monday.",
        "The shop is open Monday through Friday.",
        "She is the best player in the team.",
        "She is the best player on the team.",
        "They protested the decision and agreed the terms.",
        "It caters to tourists and caters for locals.",
    ],
)
def test_british_and_american_usage_are_both_right(text):
    assert is_left_alone(text)


def test_a_pattern_is_named_though_the_parser_misreads_its_verb():
    (finding,) = without_hints("Ik luister aan de radio.", language="nl")
    assert "‘luisteren naar’" in finding.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The price depends of the size.", " on"),
        ("I am fed up from this weather.", "up with"),
        ("We discussed about the plan.", "discuss"),
    ],
)
def test_the_lesson_shows_the_pattern(text, words):
    (finding,) = without_hints(text)
    (entry,) = Checker().dictionary.lesson(finding.lesson_words, Settings(), count=3).words
    assert entry.note == finding.reason
    assert len(entry.examples) == 3
    assert all(words in each.text[each.start : each.end].lower() for each in entry.examples)


def test_the_cause_is_the_writer_s_own_language_s():
    (finding,) = wordfit.check("The price depends of the size.", first_language="es")
    assert "depender de" in finding.cause


def test_allowing_one_pattern_leaves_the_others_flagged():
    text = "The price depends of the size. We are interested of art."
    first, second = without_hints(text)
    settings = Settings(allowed={"preposition": frozenset([first.allowance])})
    assert Checker().check(text, "text", settings) == [second]


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Llegamos en el aeropuerto muy tarde.", "Llegamos al aeropuerto muy tarde."),
        ("Todo depende en el tiempo que haga.", "Todo depende del tiempo que haga."),
        ("Siempre pienso del futuro de mi hija.", "Siempre pienso en el futuro de mi hija."),
    ],
)
def test_a_spanish_preposition_joins_or_leaves_its_article(text, right):
    assert fixed(text, language="es") == right
