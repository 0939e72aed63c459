import pytest
from fixing import fixed, is_left_alone, span_of, without_hints

import wordfit
from wordfit.checker import Checker
from wordfit.settings import Settings, UserSet

checker = Checker()


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("We must do a decision.", "We must make a decision."),
        ("She said me the truth.", "She told me the truth."),
        ("Many mistakes were done.", "Many mistakes were made."),
        ("The mistake that I did was small.", "The mistake that I made was small."),
        ("The fire made a lot of damage.", "The fire caused a lot of damage."),
        ("I ate and made my homework.", "I ate and did my homework."),
        ("Can you make a photo of us?", "Can you take a photo of us?"),
        ("Music does my life easier.", "Music makes my life easier."),
        ("Cars have changed my live.", "Cars have changed my life."),
        ("They make business with several banks.", "They do business with several banks."),
        ("Make your homework now.", "Do your homework now."),
        ("Please remember me to buy milk.", "Please remind me to buy milk."),
        ("It is dark, so please open the light.", "It is dark, so please turn on the light."),
        ("Your plan for the weekend sounds well.", "Your plan for the weekend sounds good."),
        ("I was very boring in the long lesson.", "I was very bored in the long lesson."),
        ("I do not want to loose my keys.", "I do not want to lose my keys."),
    ],
)
def test_a_wrong_word_is_replaced_in_the_right_form(text, right):
    assert fixed(text) == right


@pytest.mark.parametrize(
    "text",
    [
        "I do like your new coat.",
        "Did you see the mistake?",
        "The film made me cry.",
        "They made up after the fight.",
        "We did away with the old rules.",
        "It was a well-made plan.",
        "Unless it rains, we will walk.",
    ],
)
def test_auxiliaries_causatives_and_phrasal_verbs_are_left_alone(text):
    assert is_left_alone(text)


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Last week I assisted to a lecture on art.", "Last week I attended a lecture on art."),
        ("He told to me a secret about his job.", "He told me a secret about his job."),
        ("She said to me that it was late.", "She said to me that it was late."),
        ("This song remembers me my childhood.", "This song reminds me of my childhood."),
        ("She gave me a very good advise.", "She gave me very good advice."),
    ],
)
def test_the_frame_is_mended_with_the_word(text, right):
    assert fixed(text) == right


@pytest.mark.parametrize(
    "text",
    [
        "The story was doing the rounds all week.",
        "They lost to Spain in the final.",
        'Learners often write "do a mistake" in their essays.',
        "Incorrect: I made my homework.",
        "❌ It depends of the weather.",
    ],
)
def test_idioms_and_quoted_errors_are_left_alone(text):
    assert is_left_alone(text)


def test_a_finding_gives_its_reason_and_the_first_language_s_cause():
    text = "On my birthday I became a present from my aunt."
    (plain,), (german,) = (without_hints(text, first_language=code) for code in (None, "de"))
    assert plain.suggestions == german.suggestions in (["got"], ["received"])
    assert plain.reason and not plain.cause
    assert "bekommen" in german.cause


def test_a_doubtful_finding_needs_a_text_with_other_errors():
    doubtful = "He went in the shop to buy milk."
    edited, learner = "The office opens at nine. " * 500, "It depends of the day. " * 500
    assert len(without_hints(doubtful)) == 1
    assert without_hints(f"{edited}\n\n{doubtful}") == []
    assert without_hints(f"{learner}\n\n{doubtful}")[-1].start > len(learner)
    assert len(without_hints(f"{edited}\n\n{doubtful}", first_language="de")) == 1
    assert len(without_hints(f"{edited}\n\nWe must do a decision.")) == 1


def test_no_fix_reverses_a_condition():
    assert is_left_alone("Unless you need to open other files, you probably want this one.")


def test_a_manual_keeps_its_terms():
    text = "The `bool` constructor accepts any object with a truth value."
    assert is_left_alone(text, markup="markdown")


def test_a_users_own_set_needs_no_training():
    text = "The ship dropped its umbrella in the bay and stayed there all night."
    own = Settings(sets=(UserSet(("umbrella", "anchor"), "noun"),))
    assert checker.check(text, "text", Settings()) == []
    (finding,) = checker.check(text, "text", own)
    assert (finding.rule, finding.suggestions) == ("near-synonym", ["anchor"])


def test_a_users_set_of_verbs_does_not_flag_the_noun():
    own = Settings(sets=(UserSet(("fish", "pay"), "verb"),))
    (finding,) = checker.check("We must fish the bill before we leave.", "text", own)
    assert finding.suggestions == ["pay"]
    assert checker.check("The workers went on strike for a fish rise.", "text", own) == []


def test_choose_does_not_look_at_the_span():
    results = [
        wordfit.choose(*span_of(f"We must {word} a decision.", word), ["do", "make"])
        for word in ("do", "make", "___")
    ]
    assert results[0] == results[1] == results[2]
    assert [word for word, _ in results[0]] == ["make", "do"]
    assert sum(chance for _, chance in results[0]) == pytest.approx(1)


def test_choose_is_fair_to_a_word_of_several_tokens():
    sentence = "Bears _ in their dens all winter."
    assert wordfit.choose(*span_of(sentence, "_"), ["sing", "hibernate"])[0][0] == "hibernate"
