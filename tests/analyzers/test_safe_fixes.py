"""A fix never makes the sentence worse, in a check or in Simpler Words."""

from pathlib import Path

import pytest
from fixing import fixed, flagged, hinted, span_of

import wordfit
from wordfit.functions import _checker
from wordfit.settings import Settings

NOTICE = (Path(__file__).parent.parent / "snapshots" / "notice.md").read_text("utf-8")


def simpler_words(text, word):
    return _checker().dictionary.describe(text, "text", text.index(word), Settings())


def all_results(text, word):
    """The text after each suggestion, of a check and on request."""
    found = [*wordfit.check(text), simpler_words(text, word)]
    return [text[: f.start] + each + text[f.end :] for f in found for each in f.suggestions]


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        (
            "The process is slow, so we must expedite it.",
            "The process is slow, so we must speed it up.",
        ),
        ("The rules compel us to pay.", "The rules force us to pay."),
        ("We have sufficient money.", "We have enough money."),
        ("She has numerous friends.", "She has many friends."),
        ("They embarked on a trip.", "They started a trip."),
        ("Both his parents are deceased.", "Both his parents are dead."),
        ("We will notify you by post.", "We will tell you by post."),
        ("The flight departs from gate 4.", "The flight leaves from gate 4."),
        ("Two names were omitted.", "Two names were left out."),
        ("We could discern a light.", "We could see a light."),
        ("Call us in order to cancel.", "Call us to cancel."),
        ("She answered promptly.", "She answered quickly."),
        ("The match has been postponed.", "The match has been put off."),
    ],
)
def test_a_fix_takes_the_frame(text, simpler):
    assert fixed(text) == simpler


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("Drivers are required to stop here.", "required", "needed to"),
        ("They advocate for shorter hours.", "advocate", "recommend for"),
        ("They advocate for shorter hours.", "advocate", "support for"),
        ("The school will furnish you with books.", "furnish", "give you with"),
        ("The school will provide you with books.", "provide", "offer you with"),
        ("We had insufficient time.", "insufficient", "had not enough"),
        ("The room is sufficiently warm.", "sufficiently", "enough warm"),
        ("That is a sufficient reason.", "sufficient", "enough reason"),
        ("His faults are numerous.", "numerous", "are many"),
        ("The team is comprised of ten people.", "comprised", "included of"),
        ("The film was very hilarious.", "hilarious", "very very"),
        ("Check that your tools are in order to save time.", "order", "are to save"),
        ("He was deceased on arrival.", "deceased", "was died"),
        ("He fell and was deceased on arrival.", "deceased", "was died"),
        ("All accidents must be notified to the police.", "notified", "told to"),
        ("Any change must be notified at once.", "notified", "be told"),
        ("Notify us to cancel.", "Notify", "Tell us to"),
        ("They departed from the agreed plan.", "departed", "left from"),
        ("Two names were omitted from the list.", "omitted", "out from"),
        ("He was expelled from school.", "expelled", "out from"),
        ("The problem arises from poor planning.", "arises", "happens from"),
        ("The king bestowed a title on her.", "bestowed", "gave a title on"),
        ("She expounded on her ideas.", "expounded", "explained on"),
        ("He was indicted for murder.", "indicted", "charged for"),
        ("She sat down and proceeded to explain.", "proceeded", "continued to"),
        ("They could discern a faint sound.", "discern", "see a"),
        ("Notify us in order to change the date.", "order", "us to change"),
        ("Tell the nurse in order to get help.", "order", "nurse to get"),
        ("Ask your doctor so as to be sure.", "so as", "doctor to be"),
        ("We must continue in order to win.", "order", "continue to win"),
        ("The plan facilitates students finding work.", "facilitates", "helps students"),
        ("The law necessitates us to act.", "necessitates", "needs us"),
        ("The event has been postponed.", "postponed", "delayed"),
        ("They postponed the wedding.", "postponed", "delayed"),
        ("Please refrain from smoking.", "refrain", "stop"),
        ("You must promptly notify us of any change.", "promptly", "quickly"),
        ("You agree to promptly pay the rent.", "promptly", "quickly"),
        ("We start promptly at nine.", "promptly", "quickly"),
        ("Yours sincerely, Ann", "sincerely", "truly"),
        ("Sincerely, Ann", "Sincerely", "Truly"),
        ("Uncommon side effects include headache.", "Uncommon", "Rare"),
        ("The premises of the argument are false.", "premises", "building"),
    ],
)
def test_no_suggestion_breaks_the_frame(text, word, wrong):
    assert [each for each in all_results(text, word) if wrong in each] == []


@pytest.mark.parametrize(
    ("text", "word", "free"),
    [
        ("She had an adverse reaction.", "adverse", "We sailed in adverse weather."),
        ("They must cease and desist.", "cease", "They must cease."),
        ("Tell us the purchase price.", "purchase", "We will purchase it."),
        ("Yours respectfully, Ann", "respectfully", "He spoke respectfully."),
    ],
)
def test_a_word_of_a_term_or_formula_has_no_fix(text, word, free):
    assert fixed(text) == text
    assert simpler_words(text, word).suggestions == []
    assert simpler_words(free, word).suggestions


@pytest.mark.parametrize(
    ("text", "word"),
    [("He has three siblings.", "siblings"), ("The league sanctioned the club.", "sanctioned")],
)
def test_a_word_with_only_near_equivalents_gets_a_hint(text, word):
    assert word in hinted(text)


@pytest.mark.parametrize(
    ("text", "word", "wrong"),
    [
        ("She lives on the ninth floor.", "ninth", {"third", "second", "tenth"}),
        ("We meet on Friday.", "Friday", {"Monday", "Thursday"}),
        ("He wore a green hat.", "green", {"red", "blue"}),
        ("We can expedite it.", "expedite", {"speed up"}),
        ("Wash prior to eating.", "prior to", {"after", "and"}),
        ("It is the northern gate.", "northern", {"blue"}),
        ("The effects are rare.", "effects", {"affects"}),
        ("Please refrain from smoking.", "refrain from", {"continue"}),
    ],
)
def test_a_word_that_only_fits_alike_is_no_substitute(text, word, wrong):
    assert wrong.isdisjoint(wordfit.substitutes(*span_of(text, word)))


@pytest.mark.parametrize(
    ("text", "word", "unfitting"),
    [
        ("You are required to sign.", "required", "needed"),
        ("It is sufficiently large.", "sufficiently", "well enough"),
    ],
)
def test_a_substitute_that_breaks_the_frame_comes_late(text, word, unfitting):
    assert unfitting not in wordfit.substitutes(*span_of(text, word))[:2]


def test_a_substitute_with_an_infinitive_takes_no_second_one():
    assert "to use to" not in fixed("The new portal is not very intuitive to navigate.")


@pytest.mark.parametrize("level", ["a1", "b1", "c1"])
def test_no_fix_is_flagged_in_its_turn(level):
    text, options = NOTICE[:3000], {"markup": "markdown", "level": level}
    mended, ours, end = "", [], 0
    for finding in wordfit.check(text, **options):
        if finding.suggestions:
            mended += text[end : finding.start]
            ours.append(range(len(mended), len(mended) + len(finding.suggestions[0])))
            mended, end = mended + finding.suggestions[0], finding.end
    again = wordfit.check(mended + text[end:], **options)
    assert ours
    assert [f.text for f in again if any(f.start in each for each in ours)] == []


@pytest.mark.parametrize(
    ("other", "spelling"),
    [("It is my favourite.", "colour"), ("It cost £5.", "colour"), ("It is my favorite.", "color")],
)
def test_a_fix_is_spelled_as_the_rest_of_the_text_is(other, spelling):
    text = f"{other}\n\nWe liked the hue of the walls."
    (finding,) = wordfit.check(text)
    assert finding.suggestions[0] == simpler_words(text, "hue").suggestions[0] == spelling
    assert f"“{spelling}”" in finding.message
    assert spelling in wordfit.substitutes(*span_of(text.replace("\n\n", " "), "hue"))


@pytest.mark.parametrize(
    "text",
    [
        "The verb commence is too long.",
        "Avoid words like utilize and commence.",
        "Start is another word for commence.",
        "Write start instead of commence.",
        "Replace commence with start.",
        "Use start, not commence.",
        "Instead of commence, write start.",
        "Do not write commence when you mean start.",
    ],
)
def test_a_word_that_is_only_mentioned_has_no_mark(text):
    found = wordfit.check(f"{text} We utilize it.")
    assert [each.start > len(text) for each in found] == [True]


def test_a_term_of_time_is_no_mention():
    assert flagged("The term commences in May.") == ["commences"]


def test_a_thing_that_is_replaced_is_no_mention():
    assert "margarine" in hinted("Replace margarine with butter.")


@pytest.mark.parametrize(
    ("text", "word", "meaning"),
    [
        ("The premises of the argument are false.", "premises", "argument"),
        ("Do not smoke on the premises.", "premises", "building"),
        ("The colour scheme is nice.", "scheme", "colours"),
        ("She joined the pension scheme.", "scheme", "official plan"),
        ("He muttered an oath and kicked the door.", "oath", "rude"),
        ("She swore an oath in court.", "oath", "promise"),
        ("Yours faithfully, Ann", "faithfully", "letter"),
    ],
)
def test_a_word_has_the_meaning_of_its_place(text, word, meaning):
    assert meaning in wordfit.define(*span_of(text, word))


def test_a_common_noun_is_not_defined_as_its_rarer_verb():
    (finding,) = wordfit.check("I like long journeys.", level="a1")
    assert "a trip" in finding.message


@pytest.mark.parametrize(
    ("text", "word", "level"),
    [
        ("It has side effects.", "effects", "B2"),
        ("That is uncommon.", "uncommon", "B1"),
        ("The ruling was fair.", "ruling", "B2"),
        ("We admire her dogged determination.", "dogged", "C1"),
    ],
)
def test_a_term_or_a_derived_word_has_its_own_level(text, word, level):
    assert simpler_words(text, word).level.upper() == level


def test_simpler_words_are_for_the_whole_of_a_marked_phrase():
    text = "Wash your hands prior to eating."
    for word in ("prior", "to eating"):
        report = simpler_words(text, word)
        assert (text[report.start : report.end], report.suggestions[0]) == ("prior to", "before")
