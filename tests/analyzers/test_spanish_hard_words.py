import pytest
from fixing import fixed, hinted, span_of

import wordfit
from wordfit.analyzers.collocation import lift
from wordfit.models.language import Language


def marks(text, **options):
    return {each.text: each for each in wordfit.check(text, language="es", **options)}


def meaning(sentence, words):
    return wordfit.define(*span_of(sentence, words), language="es")


def test_a_hint_gives_the_level_and_the_meaning_in_spanish():
    hint = marks("Tiene una úlcera.")["úlcera"]
    assert hint.message == "«úlcera» es una palabra de nivel C1: herida que no se cierra."
    assert not hint.suggestions


@pytest.mark.parametrize(
    "text",
    [
        "Mi sobrina se quejó porque el ascensor no funcionaba y tuvo que subir las maletas.",
        "Ojalá llueva mañana, y no quiero que dibujes en la pared.",
        "Es muy difícil acercarse al parlamento con el cochecito.",
        "La enfermera le puso la vacuna y se lo explicó tranquilamente.",
        "Vete a casa, que te has puesto el jersey al revés.",
        "Te amo y te mando un beso.",
    ],
)
def test_everyday_words_are_not_marked(text):
    assert list(marks(f"{text} Tiene una úlcera.")) == ["úlcera"]


def test_the_level_is_the_reader_s():
    text = "El mecánico revisó el reglamento del usufructo."
    counts = [len(marks(text, level=level)) for level in ("a2", "b1", "c1")]
    assert counts[0] > counts[1] > counts[2] > 0


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("Puede presentar un recurso de reposición este mes.", "recurso de reposición"),
        ("Llegaron dos recursos de alzada.", "recursos de alzada"),
        ("Las personas jurídicas pagan más.", "personas jurídicas"),
        ("Tiene diez días hábiles para contestar.", "días hábiles"),
        ("Vendió todos sus bienes inmuebles.", "bienes inmuebles"),
        ("Pagará la multa, sin perjuicio de otras medidas.", "sin perjuicio de"),
        ("Pagará la multa, sin perjuicio del derecho a reclamar.", "sin perjuicio del"),
        ("El estudio arrojó luz sobre el problema.", "arrojó luz"),
        ("Los vecinos hicieron caso omiso del aviso.", "hicieron caso omiso"),
        ("La ley entrará en vigor en mayo.", "entrará en vigor"),
        ("Se dictó auto de prisión.", "dictó auto de prisión"),
        ("Ayer metí la pata.", "metí la pata"),
        ("El viejo estiró la pata.", "estiró la pata"),
        ("No hay que andarse por las ramas.", "andarse por las ramas"),
        ("No te andes por las ramas.", "andes por las ramas"),
    ],
)
def test_a_term_of_art_or_an_idiom_gets_one_hint_and_no_fix(text, term):
    assert hinted(text, language="es") == [term]
    assert fixed(text, language="es") == text


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Debe subsanar el error esta semana.", "Debe corregir el error esta semana."),
        ("Hay que abonar la multa.", "Hay que pagar la multa."),
        ("Pague hoy. En caso contrario, llámenos.", "Pague hoy. Si no, llámenos."),
        ("Puede venir, siempre y cuando avise.", "Puede venir, siempre que avise."),
        ("Envíe la foto por vía telemática.", "Envíe la foto por internet."),
    ],
)
def test_official_wording_gets_a_plain_fix(text, plain):
    assert fixed(text, language="es") == plain


@pytest.mark.parametrize(
    ("sentence", "words", "part"),
    [
        ("El delito prescribe a los cinco años.", "prescribe", "paso del tiempo"),
        ("El médico le prescribió un tratamiento.", "prescribió", "medicina"),
        ("Llegaron a la cumbre de la montaña.", "cumbre", "montaña"),
        ("Los presidentes hablarán en la cumbre.", "cumbre", "reunión"),
        ("La arrendataria no ha pagado.", "arrendataria", "alquiler"),
        ("Lo revisó minuciosamente.", "minuciosamente", "«minucioso»"),
        ("Le escribió exhortándole a volver.", "exhortándole", "pedir"),
        ("Por tanto, remítase una copia.", "remítase", "enviar"),
        ("Por favor, cumpliméntelo en casa.", "cumpliméntelo", "rellenar"),
        ("El contrato prohíbe el subarriendo.", "subarriendo", "alquilar"),
        ("Si lo impugnase, perdería.", "impugnase", "deje de valer"),
        ("Mi hermana está embarazada.", "embarazada", "espera un hijo"),
    ],
)
def test_a_meaning_is_for_the_sense_and_for_any_form(sentence, words, part):
    assert part in meaning(sentence, words)


@pytest.mark.parametrize(
    ("sentence", "word", "sense"),
    [
        ("Es preciso subsanar el error.", "preciso", "necesario"),
        ("El alcalde no precisó cuándo abrirá.", "precisó", "decir con detalle"),
        # The parser takes this verb for the adjective.
        ("El paciente precisa de ayuda.", "precisa", "del verbo «precisar», necesitar"),
        (
            "Vaya a las dependencias municipales.",
            "dependencias",
            "oficina o habitación de un edificio",
        ),
        (
            "Hay que reducir la dependencia del petróleo.",
            "dependencia",
            "hecho de necesitar a otro",
        ),
        ("El juez dictó una orden contra él.", "dictó", "dar una orden o una decisión oficial"),
        ("La maestra dictó un poema a los niños.", "dictó", "decir algo para que otro lo escriba"),
    ],
)
def test_a_meaning_is_of_one_sense_alone(sentence, word, sense):
    assert meaning(sentence, word) == sense


def test_a_fixed_phrase_is_replaced_whole_with_its_article():
    text = "Firme el papel con anterioridad al pago."
    assert fixed(text, language="es") == "Firme el papel antes del pago."


def test_a_verb_s_fix_takes_the_same_preposition():
    text = fixed("La ayuda no podrá exceder del coste de la obra.", language="es")
    assert "superar del" not in text and "del coste" in text


def test_a_word_that_is_talked_about_is_left_alone():
    assert list(marks("El verbo subsanar es muy formal. Tiene una úlcera.")) == ["úlcera"]


@pytest.mark.parametrize(
    ("verb", "preposition", "misfit"), [("gozar", "de", "tener"), ("aspirar", "a", "pretender")]
)
def test_the_counts_know_which_preposition_a_verb_takes(verb, preposition, misfit):
    spanish, pattern = Language("es"), f"preposition={preposition}"
    assert lift(spanish, verb, pattern) > 1 > -1 > lift(spanish, misfit, pattern)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("El texto alude varias veces a la crisis.", "alude"),
        ("Se le requiere para que pague la multa.", "requiere"),
        ("Nadie sabe su grupo sanguíneo.", "sanguíneo"),
        ("Fue una negligencia médica.", "negligencia"),
    ],
)
def test_a_word_that_its_preposition_or_its_partner_holds_gets_only_a_hint(text, word):
    assert marks(text)[word].rule == "unfamiliar-word"


def test_a_rare_form_that_opens_a_sentence_is_no_name():
    assert "Absténganse" in marks("Absténganse de fumar en la sala.")


def test_an_adverb_is_as_hard_as_its_adjective():
    assert list(marks("Habló amablemente, pero lacónicamente.")) == ["lacónicamente"]


def test_a_gerund_s_substitute_keeps_its_pronoun():
    sentence = "Siguió efectuándolo cada mes."
    assert "haciéndolo" in wordfit.substitutes(*span_of(sentence, "efectuándolo"), language="es")


def test_a_verb_that_no_table_has_gets_substitutes_in_its_own_form():
    sentence = "Los campos fueron roturados por los monjes."
    found = wordfit.substitutes(*span_of(sentence, "roturados"), language="es")
    assert found and all(word.endswith("os") for word in found)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("La mandataria visitó ayer la ciudad.", "La presidenta visitó ayer la ciudad."),
        ("La nueva magistrada está cansada.", "La nueva jueza está cansada."),
        ("La progenitora firmó el papel.", "La madre firmó el papel."),
        ("Habló con la gerente.", "Habló con la directora."),
        ("El docente llegó tarde.", "El profesor llegó tarde."),
        ("La docente", "La profesora"),
        ("Las docentes llegaron tarde.", "Las profesoras llegaron tarde."),
        ("Habló con las gerentes.", "Habló con las directoras."),
    ],
)
def test_a_person_s_noun_keeps_its_sex(text, plain):
    assert fixed(text, language="es") == plain


@pytest.mark.parametrize(
    ("word", "hers", "his"),
    [("edil", "concejala", "concejal"), ("docente", "profesora", "profesor")],
)
def test_the_article_tells_that_a_noun_of_either_gender_is_a_woman_s(word, hers, his):
    found = wordfit.substitutes(*span_of(f"La {word} habló ayer.", word), language="es")
    assert hers in found and his not in found


def test_a_feminine_plural_is_marked_as_its_masculine_is():
    assert list(marks("Las magistradas no firmaron el papel.")) == ["magistradas"]


def test_a_command_s_substitute_keeps_its_pronoun():
    sentence = "Por tanto, efectúese el pago."
    assert "hágase" in wordfit.substitutes(*span_of(sentence, "efectúese"), language="es")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("El sonido viene de un clavicémbalo.", "clavicémbalo"),
        ("Es un proceso de licuefacción.", "licuefacción"),
        ("La lluvia causó un deslave.", "deslave"),
        ("Compró una piedra de cuarzo.", "cuarzo"),
    ],
)
def test_a_rare_word_that_the_wordnet_lacks_is_marked(text, word):
    assert list(marks(text)) == [word]


@pytest.mark.parametrize(
    "word",
    [
        "nesecidad",
        "empeze",
        "bibloteca",
        "fotografias",
        "cancíones",
        "neighborhood",
        "cucharita",
        "tranquilísima",
    ],
)
def test_a_slip_an_english_word_or_a_diminutive_is_no_rare_word(word):
    assert list(marks(f"Ayer vi la {word} en casa. Tiene una úlcera.")) == ["úlcera"]


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("Habló de las notas del alumnado.", "del alumnos"),
        ("Hay que quitar el mobiliario.", "el muebles"),
        ("Los diputados sesionarán el martes.", "diputados reunirán"),
        ("El alcalde exhortó a los vecinos a salir.", "pidió"),
    ],
)
def test_no_fix_breaks_its_sentence(text, wrong):
    assert not any(
        wrong in text[: each.start] + suggestion + text[each.end :]
        for each in marks(text).values()
        for suggestion in each.suggestions
    )
