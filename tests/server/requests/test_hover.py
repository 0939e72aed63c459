import re

import pytest


def test_a_hard_word_shows_its_alternatives(editor, project):
    buffer = editor.open(project / "a.md", "The show will commence at noon.")
    buffer.settled()
    hover = buffer.hover("mence")
    assert hover["contents"]["kind"] == "markdown"
    level, meaning, simpler = hover["contents"]["value"].split("\n\n")
    assert level == "**commence**: about level C1, above your readers' B1."
    assert meaning == "Meaning: to begin."
    assert re.match(r"Simpler words: \*\*(start|begin)\*\*, \w", simpler)
    assert buffer.text_in(hover["range"]) == "commence"


def test_a_lone_fix_is_left_to_the_diagnostic(editor, project):
    buffer = editor.open(project / "a.md", "I did a mistake in the report.")
    buffer.settled()
    assert [each["title"] for each in buffer.actions("did") if "edit" in each] == [
        "Change “did” to “made”"
    ]
    assert buffer.hover("did")["contents"]["value"].startswith("**do**: ")


def test_a_wrong_word_shows_a_note_and_two_examples_of_each_word(editor, project):
    buffer = editor.open(project / "a.md", "He said me the truth.")
    buffer.settled()
    # No credit follows the built-in sentences.
    *_, say, tell, level = buffer.hover("said")["contents"]["value"].split("\n\n")
    assert level == "**said**: about level A1."
    for paragraph, word, forms in ((say, "say", "sa"), (tell, "tell", "t[eo]l")):
        note, *examples = paragraph.splitlines()
        assert re.fullmatch(rf"\*\*{word}\*\*: \S.+", note)
        assert len(examples) == 2
        assert all(re.match(rf"(?i)- .*\*\*{forms}\w+\*\*", each) for each in examples)


def test_a_client_without_markdown_gets_plain_text(bare_editor, project):
    buffer = bare_editor.open(project / "a.md", "He said me the truth.")
    buffer.settled()
    contents = buffer.hover("said")["contents"]
    assert contents["kind"] == "plaintext"
    assert "tell: " in contents["value"]
    assert not set(contents["value"]) & set("*\\")


def test_a_word_that_is_not_flagged_shows_its_level(editor, project):
    editor.configure({"rules": {"complex-word": "off"}})
    buffer = editor.open(project / "a.md", "The new drug may ameliorate the symptoms.")
    assert buffer.flagged() == []
    value = buffer.hover("ameliorate")["contents"]["value"]
    assert re.match(r"\*\*ameliorate\*\*: about level (B2|C1|C2), above your readers' B1", value)
    assert "Simpler words: " in value


def test_an_easy_word_has_a_level_but_code_names_and_misspellings_have_none(editor, project):
    buffer = editor.open(project / "a.md", "The dog of Mr Baker is definately `ameliorate`.")
    buffer.settled()
    assert buffer.hover("dog")["contents"]["value"] == "**dog**: about level A1."
    assert [buffer.hover(word) for word in ("Baker", "definately", "ameliorate")] == [None] * 3


def test_a_term_is_explained_as_a_whole_at_each_use(editor, project):
    buffer = editor.open(project / "a.md", "She has power of attorney. Power of attorney ends.")
    (diagnostic,) = buffer.settled()
    assert (diagnostic["severity"], diagnostic["code"]) == (4, "unfamiliar-word")
    hover = buffer.hover("attorney ends")
    assert buffer.text_in(hover["range"]) == "Power of attorney"
    assert "Meaning: the legal right to act for another person" in hover["contents"]["value"]


@pytest.mark.parametrize(
    ("language", "text", "word", "labels"),
    [
        (
            "es",
            "Tiene que subsanar los errores de la solicitud antes del lunes.",
            "subsanar",
            ["por encima del B1 de tus lectores.", "Significado: ", "Palabras más sencillas: "],
        ),
        (
            "nl",
            "Wij vragen u onverwijld het bedrag aan ons te betalen.",
            "onverwijld",
            ["hoger dan het B1 van je lezers.", "Betekenis: ", "Makkelijkere woorden: "],
        ),
    ],
)
def test_a_hover_is_in_the_language_of_the_text(editor, project, language, text, word, labels):
    editor.configure({"languages": [language]})
    buffer = editor.open(project / "a.md", text)
    buffer.settled()
    paragraphs = buffer.hover(word)["contents"]["value"].split("\n\n")
    assert all(label in each for label, each in zip(labels, paragraphs, strict=True))
