import pytest
from fixing import fixed, flagged, is_left_alone, span_of

import wordfit


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("She purchased a bike.", "She bought a bike."),
        ("He utilizes the tool daily.", "He uses the tool daily."),
        ("They are utilizing the tool.", "They are using the tool."),
        ("Utilize the tool.", "Use the tool."),
        ("DO NOT UTILIZE THE LIFT.", "DO NOT USE THE LIFT."),
        ("Two individuals were waiting outside.", "Two people were waiting outside."),
        ("We left early in order to catch the bus.", "We left early to catch the bus."),
        ("Wash your hands prior to eating.", "Wash your hands before eating."),
        ("It was an arduous climb.", "It was a hard climb."),
        ("An arduous climb lay ahead.", "A hard climb lay ahead."),
    ],
)
def test_a_fix_is_ready_to_accept(text, simpler):
    assert fixed(text) == simpler


@pytest.mark.parametrize("gap", [" **", "\n", "\n> *"])
def test_markup_between_an_article_and_its_word_survives(gap):
    closing = gap.strip("\n> ")
    text = f"> It was an{gap}arduous{closing} climb."
    assert fixed(text, markup="markdown") == f"> It was a{gap}hard{closing} climb."


def test_a_finding_names_its_best_fix_and_offers_five_at_most():
    (finding,) = wordfit.check("The show will commence at noon.")
    assert (finding.start, finding.end, finding.rule) == (14, 22, "complex-word")
    assert set(finding.suggestions[:2]) == {"start", "begin"}
    assert len(finding.suggestions) <= 5
    assert f"“{finding.suggestions[0]}”" in finding.message


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("You must comply with the rules.", ["follow with", "obey with"]),
        ("The shop is adjacent to the bank.", ["beside to", "to to"]),
    ],
)
def test_no_suggestion_breaks_the_syntax_around_it(text, wrong):
    results = [
        text[: finding.start] + suggestion + text[finding.end :]
        for finding in wordfit.check(text)
        for suggestion in finding.suggestions
    ]
    assert results
    assert [result for result in results if any(phrase in result for phrase in wrong)] == []


@pytest.mark.parametrize(
    "text", ["The word is derived from Latin.", "This copy is identical to the first."]
)
def test_a_word_is_left_alone_if_no_simpler_one_fits_its_syntax(text):
    assert is_left_alone(text, level="a2")


def test_a_verb_and_its_preposition_are_replaced_together():
    assert fixed("You must comply with the rules.") in (
        "You must follow the rules.",
        "You must obey the rules.",
    )


def test_each_higher_level_flags_less():
    text = (
        "We require a new plan. They will purchase the land. "
        "The talks will commence soon. His explanation was perspicuous."
    )
    found = [flagged(text, level=level) for level in ("a2", "b1", "b2", "c1")]
    assert found[0] == ["require", "purchase", "commence", "perspicuous"]
    assert found[2:] == [["commence", "perspicuous"]] * 2


def test_a_beginner_is_offered_words_that_the_next_level_is_not():
    text = "They built an enormous house, and we were very frightened."
    assert set(flagged(text, level="a1")) > set(flagged(text, level="b1"))


def test_an_advanced_reader_is_spared_only_the_pompous():
    text = "We will utilize the new method prior to the test, and purchase sufficient paper."
    assert flagged(text, level="c1") == ["utilize"]


@pytest.mark.parametrize(
    "text",
    [
        'She said, "We will utilize the tool."',
        "She said, “It is late. We will utilize the tool. Come on.”",
        "The word 'utilize' is long.",
        "We met at the Purchase Hotel.",
        "Run the re-utilize step.",
        "Nous allons commencer, et le film commence à midi.",
    ],
)
def test_quotations_names_and_other_languages_are_left_alone(text):
    assert is_left_alone(text)


def test_text_between_two_quotations_is_checked():
    assert flagged('He said "yes" and we utilize the tool, but she said "no".') == ["utilize"]


def test_a_word_that_a_document_keeps_using_is_its_term():
    once = "The adversary attacked at night."
    assert flagged(once) == ["adversary"]
    often = f"{once} The adversary was strong. We never saw the adversary again."
    assert [(each.start, each.rule) for each in wordfit.check(often)] == [(4, "unfamiliar-word")]


def test_a_repeated_adjective_keeps_its_fix():
    text = "It was an arduous climb. We had an arduous day. They made an arduous journey."
    assert flagged(text) == ["an arduous"] * 3


def test_repeating_a_formal_word_does_not_make_it_a_term():
    text = "We utilize a saw. They utilize a drill. You utilize a file. I utilize a pen."
    assert flagged(text) == ["utilize"] * 4


def test_a_manual_keeps_its_technical_words():
    sentence = "Then we terminate the process."
    assert flagged(sentence, markup="markdown") == ["terminate"]
    manual = f"Call `stop()` to terminate the process, and pass a parameter. {sentence}"
    assert flagged(manual, markup="markdown") == []


def test_a_manual_keeps_a_name_in_italics():
    text = "Call `sum()` with the *initial* value. We do not have **sufficient** money."
    assert flagged(text, markup="markdown") == ["sufficient"]
    assert flagged("We do not have *sufficient* money.", markup="markdown") == ["sufficient"]


def test_complexity_tells_hard_words_and_phrases_from_easy_ones():
    sentence = "The dog ate the ostentatious garnish with great alacrity."
    easy, hard, phrase = (
        wordfit.complexity(*span_of(sentence, text))
        for text in ("dog", "alacrity", "ostentatious garnish")
    )
    assert 0 < easy < 0.5 < min(hard, phrase) < 1


def test_substitutes_are_inflected_and_never_opposites_or_the_same_word():
    found = wordfit.substitutes(*span_of("Prices diminished last year.", "diminished"))
    assert found[0] in ("fell", "decreased", "dropped", "declined")
    assert len(found) == len(set(found)) == 10
    assert not {"increased", "diminish", "diminishing", "diminished"} & set(found)


def test_a_phrase_is_inflected_as_one():
    assert "found out" in wordfit.substitutes(*span_of("We ascertained the cause.", "ascertained"))


def test_a_plural_substitute_is_not_made_plural_again():
    found = wordfit.substitutes(*span_of("The proceeds went to charity.", "proceeds"))
    assert "profits" in found
    assert "staffs" not in wordfit.substitutes(*span_of("All personnel were here.", "personnel"))
    assert not [word for word in found if word.endswith("ses")]


def test_a_sentence_in_capitals_gets_the_findings_of_a_plain_one():
    found = wordfit.check("PLEASE UTILIZE THE OTHER DOOR. IT DEPENDS OF THE WEATHER.")
    assert [each.suggestions[0] for each in found] == ["USE", "ON"]
