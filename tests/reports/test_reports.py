"""`wordfit.report`. No text here is among those that the level was trained on."""

import pytest

import wordfit
from wordfit.checker import Checker
from wordfit.models.language import Language
from wordfit.models.scorers.tagger import Tagger
from wordfit.settings import Settings

GRADED = {
    "en": [
        "Anna is my friend. She has two dogs. We go to the beach on Sunday. It is hot there. "
        "We swim and we eat ice cream. Then we go home.",
        "Many towns have decided to close their main streets to cars. Shop owners were worried at "
        "first, because they expected to lose customers. However, most of them have discovered "
        "that people stay longer and spend more when the area is quiet and safe.",
        "The tribunal's reluctance to scrutinise ministerial discretion, ostensibly grounded in "
        "constitutional propriety, has engendered a jurisprudence of deference that leaves "
        "aggrieved litigants without meaningful redress. Such abstention is difficult to reconcile "
        "with the statutory imperative of proportionality, to say nothing of procedural equity.",
    ],
    "es": [
        "Ana es mi amiga. Tiene dos perros. Los domingos vamos a la playa. Allí hace calor. "
        "Comemos pan y queso. Después vamos a casa.",
        "Muchas ciudades han decidido cerrar sus calles principales a los coches. Al principio los "
        "comerciantes estaban preocupados, porque temían perder clientes. Sin embargo, casi todos "
        "han descubierto que la gente se queda más tiempo cuando la zona es tranquila y segura.",
        "La renuencia del tribunal a fiscalizar la discrecionalidad ministerial, amparada en un "
        "presunto decoro constitucional, ha engendrado una jurisprudencia complaciente que priva "
        "de resarcimiento a los litigantes agraviados. Semejante inhibición resulta difícilmente "
        "conciliable con el imperativo de proporcionalidad y con la equidad procesal.",
    ],
    "nl": [
        "Anna is mijn vriendin. Ze heeft twee honden. Op zondag gaan we naar zee. Het is daar "
        "warm. We eten brood met kaas. Dan gaan we naar huis.",
        "Veel steden hebben besloten hun belangrijkste straten voor auto's te sluiten. De "
        "winkeliers waren eerst ongerust, omdat ze verwachtten klanten te verliezen. De meesten "
        "hebben echter ontdekt dat mensen langer blijven als de omgeving rustig en veilig is.",
        "De terughoudendheid van het tribunaal om die discretie te toetsen, ogenschijnlijk "
        "ingegeven door constitutionele betamelijkheid, heeft geresulteerd in jurisprudentie die "
        "gedupeerde appellanten elke genoegdoening onthoudt. Zulke abstinentie valt bezwaarlijk te "
        "rijmen met het wettelijke vereiste van proportionaliteit en processuele billijkheid.",
    ],
}
NOTICE = (
    "The work will commence on Monday. It is an arduous job, and the arduous part comes first. "
    "Please ask Mrs Pemberton if you do not recieve a key."
)


def glossary(report):
    return {each.word: each for each in report.words}


def shown(report):
    return [" ".join(each.text for each in paragraph.sentences) for paragraph in report.paragraphs]


@pytest.mark.parametrize("language", GRADED)
def test_texts_get_their_levels_from_the_lexicon_alone(language):
    checker, settings = Checker(), Settings(languages=(language,))
    easy, middle, hard = (checker.reporter.level(t, "text", settings) for t in GRADED[language])
    assert (easy.level, middle.level) == ("a1", "b1") and hard.level in ("c1", "c2")
    assert 1 <= easy.score < middle.score < hard.score <= 6
    assert not vars(checker.models.language(language)).keys() & {"parser", "masked_model"}


def test_the_level_is_of_the_prose_and_not_of_its_markup_length_or_reader():
    text = GRADED["en"][1]
    score = wordfit.report(text).score
    marked_up = f"**{text}**\n\n```\nextraordinarily_convoluted(identifier)\n```"
    assert wordfit.report(marked_up, markup="markdown", level="a1").score == score
    assert wordfit.report(f"{text}\n\n" * 20).score == pytest.approx(score, abs=0.3)


def test_simpler_words_and_shorter_sentences_each_lower_the_level():
    long = "We will commence the arduous task on Monday, and we will require your assistance."
    plain = "We will start the hard job on Monday, and we will need your help."
    short = "We will start the hard job on Monday. We will need your help."
    assert wordfit.report(long).score > wordfit.report(plain).score > wordfit.report(short).score


def test_the_glossary_has_the_words_above_the_reader_commonest_first():
    report = wordfit.report(NOTICE)
    assert [(each.word, each.count) for each in report.words] == [("arduous", 2), ("commence", 1)]
    commence = glossary(report)["commence"]
    assert commence.level > "b1" and "begin" in commence.definition
    assert {"start", "begin"} & set(commence.suggestions)


def test_a_word_of_two_parts_of_speech_has_the_simpler_words_of_the_one_in_use():
    words = glossary(wordfit.report("Please purchase a ticket prior to the trip.", level="a2"))
    assert words["purchase"].suggestions[0] == "buy"
    assert words["prior to"].suggestions[0] == "before"


def test_a_word_s_forms_are_one_entry_with_the_meaning_that_it_has_here():
    text = "The court awarded her damages for the injury. We commenced, and they are commencing."
    words = glossary(wordfit.report(text))
    assert words["commence"].count == 2
    assert "money" in words["damages"].definition


def test_the_shares_leave_out_names_and_misspellings():
    report = wordfit.report(NOTICE)
    assert list(report.bands) == ["a1", "a2", "b1", "b2", "c1", "c2"]
    assert sum(report.bands.values()) == pytest.approx(1)
    assert report.rated_words == len(NOTICE.split()) - len(
        ["Monday", "Mrs", "Pemberton", "recieve"]
    )
    assert report.known == pytest.approx(1 - 3 / report.rated_words)
    assert report.unlisted == ["recieve"]


def test_a_weaker_reader_knows_less():
    weak, strong = (wordfit.report(GRADED["en"][1], level=each) for each in ("a1", "b2"))
    assert weak.bands == strong.bands
    assert weak.known == weak.bands["a1"] < strong.known
    assert glossary(strong).keys() < glossary(weak).keys()


def test_the_hardest_sentences_are_above_the_reader():
    easy, _, hard = GRADED["en"]
    report = wordfit.report(f"{easy} {hard} {hard}")
    assert len(report.hardest) == 2 and report.hardest[0].text.startswith("The tribunal's")
    assert wordfit.report(easy).hardest == []


def test_a_report_with_findings_parses_and_tags_each_sentence_once(monkeypatch):
    def spy(owner, name):
        seen, method = [], getattr(owner, name)

        def noted(self, texts, *rest):
            seen.extend(texts := list(texts))
            return method(self, texts, *rest)

        monkeypatch.setattr(owner, name, noted)
        return seen

    parsed, tagged = spy(Language, "parse"), spy(Tagger, "read")
    text = " ".join([*GRADED["en"], "The tenant did a mistake with the deposit."])
    report = Checker().report(text, "text", Settings())
    assert report.words and report.confusions
    assert (len(parsed), len(tagged)) == (len(set(parsed)), len(set(tagged)))


def test_wrong_words_are_grouped_by_confusion_each_with_its_lesson():
    text = "He said me the truth. I did a mistake. Please make your homework."
    first, second = wordfit.report(text, with_findings=True).confusions
    assert [(each.words, each.fix) for each in first.mistakes] == [("did", "made"), ("make", "do")]
    assert (first.title, second.title) == ("do or make", "say or tell")
    assert second.mistakes[0].before == "He "
    assert all(word.note and word.examples for word in second.lesson.words)


@pytest.mark.parametrize(
    ("markup", "source", "expected"),
    [
        (
            "markdown",
            "# Notes\n\nRun `ls -l` first. I **did** a\nmistake.",
            ["Notes", "Run ls -l first. I did a mistake."],
        ),
        (
            "latex",
            "I\\footnote{It is an arduous job.} did a mistake.",
            ["I did a mistake.", "It is an arduous job."],
        ),
        (
            "html",
            "<p>Caf&eacute; 😀 <code>x</code>. I <i>did</i> a mistake.",
            ["Café 😀 x. I did a mistake."],
        ),
    ],
)
def test_the_whole_text_is_shown_with_its_findings_in_place(markup, source, expected):
    report = wordfit.report(source, markup=markup, with_findings=True)
    assert shown(report) == expected
    phrases = (p for each in report.paragraphs for s in each.sentences for p in s.phrases)
    assert [(p.text, p.mark.fix) for p in phrases if p.mark and p.mark.is_error] == [
        ("did", "made")
    ]


@pytest.mark.parametrize(
    "text", ["", " \n", "12 + 30 = 42", GRADED["es"][1], "Ceci n'est pas " * 9]
)
def test_a_text_with_no_prose_in_the_language_has_no_level_and_says_why(text):
    report = wordfit.report(text)
    assert (report.level, report.score, report.words) == (None, None, [])
    assert len(report.notes) == 1


def test_a_passage_in_another_language_is_shown_but_not_counted():
    english, spanish = GRADED["en"][2], GRADED["es"][0]
    alone, mixed = wordfit.report(english), wordfit.report(f"{english}\n\n{spanish}")
    assert (mixed.score, mixed.bands) == (alone.score, alone.bands)
    assert shown(mixed)[1] == spanish and "that is in English" in mixed.notes[-1]


@pytest.mark.parametrize(("language", "word"), [("es", "renuencia"), ("nl", "jurisprudentie")])
def test_another_language_s_report_has_its_hard_words(language, word):
    report = wordfit.report(GRADED[language][2], language=language)
    assert word in glossary(report) and report.known < 0.8


@pytest.mark.parametrize(
    "arguments", [{"level": "z9"}, {"language": "xx"}, {"markup": "pdf"}, {"text": b"bytes"}]
)
def test_a_bad_argument_is_refused(arguments):
    with pytest.raises(wordfit.WordfitError):
        wordfit.report(**{"text": "A cat."} | arguments)
