import pytest

from wordfit.functions import _checker
from wordfit.settings import Settings

SWAPS = {
    "arrears": "money you owe",
    "liability": "money you owe",
    "utilize": "work with",
    "get": "receive",
    "claimant": "person who claims",
    "in respect of": "about",
    "fill out": "fill in",
    "onboard": "welcome",
    "request": "ask for",
    "put": "place",
    "flat": "apartment",
    "e-mail": "email",
    "action": "sort out",
    "give back": "return",
    "log on": "sign in",
    "remuneration": "earnings",
    "tip": "advice",
    "fee": "the cost",
}


def check(text, markup="text", swaps=SWAPS, level="c1"):
    own = Settings().replacements.updated(swaps)
    return _checker().check(text, markup, Settings(level=level, replacements=own))


def fixed(text, *arguments, **options):
    for each in reversed(check(text, *arguments, **options)):
        text = text[: each.start] + [*each.suggestions, each.text][0] + text[each.end :]
    return text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pay the arrears.", "Pay the money you owe."),
        ("Arrears must be paid.", "Money you owe must be paid."),
        ("She utilized the tool.", "She worked with the tool."),
        ("He got a letter.", "He received a letter."),
        ("All claimants must sign.", "All people who claim must sign."),
        ("List the liabilities.", "List the money you owe."),
        ("We wrote in respect of your case.", "We wrote about your case."),
        ("She is filling out the form.", "She is filling in the form."),
        ("We onboarded ten people.", "We welcomed ten people."),
        ("Yesterday she put it there.", "Yesterday she placed it there."),
        ("We rent a flat.", "We rent an apartment."),
        ("Send two e-mails.", "Send two emails."),
        ("We requested a seat.", "We asked for a seat."),
        ("We will action it.", "We will sort it out."),
        ("He is filling it out now.", "He is filling it in now."),
        ("Fill the form out.", "Fill in the form."),
        ("Give it back.", "Return it."),
        ("Pay any arrears.", "Pay any money you owe."),
        ("The arrears grew.", "The money you owe grew."),
        ("Claimants are here.", "People who claim are here."),
        ("We raised your remuneration.", "We raised your earnings."),
    ],
)
def test_a_swap_is_inflected_at_any_level(text, expected):
    assert fixed(text) == expected


@pytest.mark.parametrize(
    ("text", "swap"),
    [
        ("You are in arrears.", "money you owe"),
        ("The arrears are large.", "money you owe"),
        ("The arrears were paid.", "money you owe"),
        ("There are arrears.", "money you owe"),
        ("Pay the arrears that are due.", "money you owe"),
        ("Pay these arrears.", "money you owe"),
        ("Pay your arrears.", "money you owe"),
        ("We sent an arrears letter.", "money you owe"),
        ("The claimant's dog barked.", "person who claims"),
        ("Your remuneration is low.", "earnings"),
        ("Here is a tip.", "advice"),
        ("Pay a fee.", "the cost"),
        ("Log me on.", "Sign in"),
    ],
)
def test_a_swap_that_would_break_the_sentence_is_only_named(text, swap):
    (finding,) = check(text)
    assert (finding.rule, finding.suggestions) == ("complex-word", [])
    assert f"“{swap}”" in finding.message


def test_a_particle_of_another_word_makes_no_phrasal_verb():
    assert check("Fill the bucket out there.") == []


@pytest.mark.parametrize(
    "text", ["Thank you for your request.", "We met at Flat Rock.", "He said, “Pay the arrears.”"]
)
def test_another_part_of_speech_a_name_and_a_quotation_stay(text):
    assert fixed(f"{text} We get it.") == f"{text} We receive it."


def test_a_swap_beats_ours_and_no_repetition_hides_it():
    found = check("We utilize it. " + "Pay the arrears. " * 4, level="b1")
    assert [each.suggestions for each in found] == [["work with"]] + [["money you owe"]] * 4
    assert {each.rule for each in found} == {"complex-word"}


@pytest.mark.parametrize(
    ("markup", "written"),
    [
        ("text", "1. *R&D* <b> at 5% or $2"),
        ("markdown", r"1\. \*R&D\* \<b\> at 5% or \$2"),
        ("rst", r"1\. \*R&D\* \<b> at 5% or $2"),
        ("latex", r"1. *R\&D* \textless{}b\textgreater{} at 5\% or \$2"),
        ("html", "1. *R&amp;D* &lt;b&gt; at 5% or $2"),
    ],
)
def test_a_swap_stays_text(markup, written):
    swaps = {"arrears": "1. *R&D* <b> at 5% or $2"}
    assert fixed("Pay the arrears now.", markup, swaps) == f"Pay the {written} now."


def test_a_swap_that_would_end_a_comment_is_not_offered():
    text = "/* Pay the arrears now. */\n"
    assert fixed(text, "c", {"arrears": "sum you've not paid"}) != text
    assert [each.rule for each in check(text, "c", {"arrears": "sum */ due"})] == [
        "unfamiliar-word"
    ]


@pytest.mark.parametrize(
    ("swap", "suggestions"), [("leiden tot", ["geleid tot"]), ("komen tot", [])]
)
def test_a_dutch_verb_with_a_preposition_must_take_the_clause_s_auxiliary(swap, suggestions):
    own = Settings().replacements.updated({"resulteren in": swap})
    settings = Settings(languages=("nl",), replacements=own)
    (finding,) = _checker().check("Dat heeft geresulteerd in schade.", "text", settings)
    assert finding.suggestions == suggestions


def test_a_spanish_plural_takes_its_article_along():
    own = Settings().replacements.updated({"domicilio": "casa"})
    text = "Visitamos los domicilios de los clientes."
    (finding,) = _checker().check(text, "text", Settings(languages=("es",), replacements=own))
    assert finding.suggestions == ["las casas"]
