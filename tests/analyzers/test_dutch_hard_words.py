import pytest
from fixing import span_of

import wordfit


def findings(text, **options):
    return wordfit.check(text, language="nl", **options)


def results(text):
    """The text after each suggestion."""
    return [
        text[: finding.start] + suggestion + text[finding.end :]
        for finding in findings(text)
        for suggestion in finding.suggestions
    ]


def hints(text, **options):
    return [each.message for each in findings(text, **options) if each.rule == "unfamiliar-word"]


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("Derhalve gaat het feest niet door.", "Daarom gaat het feest niet door."),
        ("Wij sturen de brief onverwijld.", "Wij sturen de brief meteen."),
        ("Dit geld is ten behoeve van de school.", "Dit geld is voor de school."),
        ("Zij trachtte de deur te openen.", "Zij probeerde de deur te openen."),
        ("Hij heeft een nieuwe fiets aangeschaft.", "Hij heeft een nieuwe fiets gekocht."),
        ("Het is een substantieel bedrag.", "Het is een groot bedrag."),
        ("Het zijn substantiële bedragen.", "Het zijn grote bedragen."),
        ("Wat zijn de consequenties voor mij?", "Wat zijn de gevolgen voor mij?"),
        ("U kunt het boek kosteloos lenen.", "U kunt het boek gratis lenen."),
    ],
)
def test_a_fix_has_the_form_of_the_writer_s_word(text, simpler):
    assert simpler in results(text)


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("De cursus vangt maandag aan.", "De cursus begint maandag."),
        ("De les vindt plaats in de grote zaal.", "De les is in de grote zaal."),
        ("De school kent elk jaar een prijs toe.", "De school geeft elk jaar een prijs."),
        ("Wij delen u mede dat de winkel sluit.", "Wij vertellen u dat de winkel sluit."),
        ("Hij kwam om het plan toe te lichten.", "Hij kwam om het plan uit te leggen."),
        ("Vergeet niet het pakket te retourneren.", "Vergeet niet het pakket terug te sturen."),
        (
            "Als u het pakket retourneert, betalen wij.",
            "Als u het pakket terugstuurt, betalen wij.",
        ),
        ("U dient het formulier in te vullen.", "U moet het formulier invullen."),
    ],
)
def test_a_particle_goes_or_comes_with_its_verb(text, simpler):
    assert simpler in results(text)


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("U retourneert het pakket morgen.", "U stuurt het pakket morgen terug."),
        ("Hij lichtte het plan gisteren toe.", "Hij legde het plan gisteren uit."),
        ("De raad stemt in met het plan.", "De raad gaat akkoord met het plan."),
        ("Zij voltooit haar studie in juni.", "Zij maakt haar studie in juni af."),
        ("De stad vereenvoudigt de regels.", "De stad maakt de regels makkelijker."),
        ("U retourneert meer dan tien dozen.", "U stuurt meer dan tien dozen terug."),
        (
            "U retourneert het pakket, maar u houdt de bon.",
            "U stuurt het pakket terug, maar u houdt de bon.",
        ),
    ],
)
def test_in_a_main_clause_the_rest_of_a_verb_goes_last(text, simpler):
    assert simpler in results(text)


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("Wij verlenen u uitstel tot 1 juni.", "Wij geven u uitstel tot 1 juni."),
        ("De boete kan maximaal 400 euro bedragen.", "De boete kan maximaal 400 euro zijn."),
        ("Vermeld altijd uw naam.", "Noem altijd uw naam."),
        ("De wet is op 1 juli in werking getreden.", "De wet is op 1 juli ingegaan."),
        ("Dit is niet van toepassing op kinderen.", "Dit geldt niet voor kinderen."),
        (
            "Wij zullen u op de hoogte stellen van de plannen.",
            "Wij zullen u informeren over de plannen.",
        ),
    ],
)
def test_the_formulas_of_official_letters_get_a_fix(text, simpler):
    assert simpler in results(text)


@pytest.mark.parametrize(
    ("text", "simpler"),
    [
        ("Zij loopt op het trottoir.", "Zij loopt op de stoep."),
        ("Dat is een breed trottoir.", "Dat is een brede stoep."),
        (
            "De staking had een vervelende consequentie voor reizigers.",
            "De staking had een vervelend gevolg voor reizigers.",
        ),
        ("Neem dit geneesmiddel elke dag.", "Neem dit medicijn elke dag."),
        ("Wij bereiken deze doelstelling niet.", "Wij bereiken dit doel niet."),
    ],
)
def test_the_article_and_adjectives_change_with_a_noun(text, simpler):
    assert simpler in results(text)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        # The particle of "terugsturen" would have to go to the clause's end, which is in doubt.
        ("U retourneert de doos, de bon en de sleutel.", "retourneert"),
        ("Wij weten dat u het pakket koopt en retourneert.", "retourneert"),
        ("Wij doen ons uiterste best.", "uiterste"),
        # "Hiervan" would have to become "hierover".
        ("Wij zullen u hiervan op de hoogte stellen.", "op de hoogte stellen"),
        # "Gebeuren" takes "zijn".
        ("Het ongeluk heeft gisteren plaatsgevonden.", "plaatsgevonden"),
        ("De raad heeft ingestemd met het plan.", "ingestemd"),
        # "Dat" would have to become "die".
        ("Het trottoir dat hier ligt is nieuw.", "trottoir"),
        ("Ik realiseer me dat het laat is.", "realiseer"),
        ("De betreffende brief is kwijt.", "betreffende"),
        ("Bel ons indien nodig.", "indien nodig"),
    ],
)
def test_a_word_whose_fix_would_break_the_sentence_gets_a_hint(text, word):
    assert results(text) == []
    assert [message for message in hints(text) if message.startswith(f"‘{word}’ is een ")]


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        ("Als u wenst te betalen, kan dat.", "wil te betalen"),
        ("De oude, vervallen onderneming van mijn vader sluit.", "De oude, vervallen bedrijf"),
        ("Wij stellen u morgen op de hoogte.", "morgen de hoogte"),
        ("Wie het pakket retourneert, maar de bon houdt, krijgt niets.", "stuurt terug"),
        ("Daarom kunnen wij hier wel mee instemmen.", "gaan akkoord"),
        ("De monteurs reinigen dat ook.", "schoon dat"),
        ("U dient hier zorg voor te dragen.", "voordragen"),
    ],
)
def test_no_fix_rests_on_a_parse_that_lost_a_word(text, broken):
    assert [each for each in results(text) if broken in each] == []


@pytest.mark.parametrize(
    "text",
    [
        "De keukentafel staat naast de fietsenkelder van de voetbalvereniging.",
        "Hij vangt de bal en gaat naar huis.",
        "Geachte mevrouw, wij hebben uw brief gekregen en bellen u morgen op.",
        "Hij neemt de trein naar huis toe.",
        "Het woord derhalve is oud.",
        "Het onderwerp van de les was nuttig voor de kinderen.",
    ],
)
def test_plain_dutch_and_compounds_of_easy_words_are_left_alone(text):
    assert findings(text) == []


def test_a_verb_is_replaced_with_its_preposition_where_the_clause_allows():
    assert "De club heeft een eigen zaal." in results("De club beschikt over een eigen zaal.")
    assert "Dat kan leiden tot schade." in results("Dat kan resulteren in schade.")
    assert results("De club moet beschikken over een eigen zaal.") == []


def test_an_adverb_s_fix_can_be_an_adverb():
    assert results("De prijzen zijn substantieel gedaald.") == ["De prijzen zijn flink gedaald."]


def test_a_verb_s_fix_takes_the_same_preposition():
    assert results("Zij wilde hem behoeden voor een fout.") == []
    assert results("De dijk moet het dorp behoeden tegen de zee.") == [
        "De dijk moet het dorp beschermen tegen de zee."
    ]


def test_a_compound_is_as_hard_as_its_hardest_part():
    (message,) = hints("Lees de parkeerverordening goed.")
    assert message.startswith("‘parkeerverordening’ is een woord van niveau C2: ‘verordening’ ")


def test_everyday_words_are_not_hard_for_a_beginner():
    assert findings("De directeur bespreekt het resultaat in de vergadering.", level="a2") == []


def test_the_reader_s_level_decides():
    text = "Hij heeft een hekel aan de deurwaarder."
    assert [len(hints(text, level=level)) for level in ("a2", "b1", "c1")] == [2, 1, 0]


def test_a_word_that_the_text_explains_gets_no_hint():
    assert hints("U betaalt leges.")
    assert hints("U betaalt leges. Leges zijn kosten voor een paspoort.") == []


@pytest.mark.parametrize(
    ("sentence", "word", "meaning"),
    [
        ("De deurwaarder komt morgen.", "deurwaarder", "schulden"),
        ("U moet de aanslag van de gemeente betalen.", "aanslag", "belasting"),
        ("Bij de aanslag met een bom vielen doden.", "aanslag", "aanval"),
        ("De rechter schort de zaak op.", "schort", "stoppen"),
    ],
)
def test_a_definition_is_for_the_sense_in_the_sentence(sentence, word, meaning):
    assert meaning in wordfit.define(*span_of(sentence, word), language="nl")


@pytest.mark.parametrize(
    ("sentence", "word", "sense"),
    [
        ("Zij heeft aanleg voor wiskunde.", "aanleg", "talent"),
        ("U hebt recht op bijstand van een raadsman.", "bijstand", "hulp"),
        ("De nota van de garage was hoog.", "nota", "rekening"),
        ("De gemeente schreef een nota over wonen.", "nota", "officiële tekst met plannen"),
    ],
)
def test_a_definition_is_of_one_sense_alone(sentence, word, sense):
    assert wordfit.define(*span_of(sentence, word), language="nl") == sense


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("Wij moeten de knoop doorhakken.", "beslissen"),
        ("Zij hakte de knoop door.", "beslissen"),
        ("De test was een fluitje van een cent voor haar.", "makkelijk"),
    ],
)
def test_an_idiom_gets_one_hint_with_its_meaning(text, meaning):
    (message,) = hints(text)
    assert meaning in message


def test_dutch_words_have_scores_and_substitutes():
    sentence = "De hond liep behoedzaam over het ijs."
    easy, hard = (span_of(sentence, word) for word in ("hond", "behoedzaam"))
    assert wordfit.complexity(*easy, language="nl") < 0.5 < wordfit.complexity(*hard, language="nl")
    assert wordfit.define(*easy, language="nl") is None
    assert "voorzichtig" in wordfit.substitutes(*hard, language="nl")[:3]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Het werk is medio juni klaar.", "medio"),
        ("U krijgt de brief separaat.", "separaat"),
        ("Wij praten over de complementariteit.", "complementariteit"),
        ("U dient zich morgen te melden.", "dient"),
    ],
)
def test_an_official_or_unlisted_word_is_marked(text, word):
    assert any(word in finding.text for finding in findings(text))


@pytest.mark.parametrize(
    "word", ["bibliotheeek", "vakansie", "financiele", "neighborhood", "spekjes", "lepeltjes"]
)
def test_a_slip_an_english_word_or_a_diminutive_is_no_rare_word(word):
    assert not findings(f"Ik heb gisteren de {word} gezien.")


@pytest.mark.parametrize(
    ("text", "word", "meaning"),
    [
        ("U dient zich te legitimeren.", "legitimeren", "wie je bent"),
        ("Zij legitimeren het geweld.", "legitimeren", "waarom iets mag"),
        ("Hij begeeft zich naar huis.", "begeeft", "ergens naartoe"),
        ("De brug begeeft het.", "begeeft", "kapotgaan"),
    ],
)
def test_a_small_word_is_a_clue_to_the_sense(text, word, meaning):
    start = text.index(word)
    assert meaning in wordfit.define(text, start, start + len(word), language="nl")
