import pytest

from ..client import bare

HARD = "The meeting will commence at noon."


def test_the_best_fix_is_first_and_preferred(editor, project):
    buffer = editor.open(project / "a.md", HARD)
    (diagnostic,) = buffer.settled()
    actions = buffer.actions("commence", only=["quickfix"], triggerKind=2)
    fixes = [each for each in actions if "edit" in each]
    assert actions[: len(fixes)] == fixes
    assert [each.get("isPreferred", False) for each in actions].count(True) == 1
    assert fixes[0]["isPreferred"]
    assert fixes[0]["diagnostics"] == [diagnostic]
    buffer.apply(fixes[0])
    assert buffer.text in (HARD.replace("commence", word) for word in ("start", "begin"))
    assert buffer.flagged() == []


def test_a_cursor_at_the_end_of_the_word_is_on_it(editor, project):
    buffer = editor.open(project / "a.md", "I did a mistake in the report.")
    buffer.settled()
    assert buffer.actions(" a mistake")[0]["title"] == "Change “did” to “made”"


def test_two_fixes_in_a_row_on_one_line(any_editor, project):
    buffer = any_editor.open(project / "a.md", "I *did* a mistake. He said me the truth.")
    assert buffer.flagged() == ["did", "said"]
    buffer.choose("did", "Change")
    buffer.choose("said", "Change")
    assert buffer.text == "I *made* a mistake. He told me the truth."


def test_a_fix_asked_for_just_after_an_edit_lands_on_its_word(editor, project, long_text):
    buffer = editor.open(project / "a.md", "He said me the truth.")
    buffer.settled()
    added = long_text(500)
    buffer.edit(0, 0, added)
    buffer.choose("said", "Change")
    assert buffer.text == f"{added}He told me the truth."


def test_a_word_that_was_just_changed_has_lost_its_fix(editor, project):
    buffer = editor.open(project / "a.md", "He said me the truth.")
    buffer.settled()
    buffer.edit(3, 7, "told")
    assert buffer.actions("told", only=["quickfix"]) == []


def test_a_selection_gets_a_fix_for_each_finding(editor, project):
    buffer = editor.open(project / "a.md", "I did a mistake. He said me the truth.")
    buffer.settled()
    actions = editor.call("textDocument/codeAction", buffer.action_params(0, len(buffer.text)))
    titles = [each["title"] for each in actions]
    assert {"Change “did” to “made”", "Change “said” to “told”"} <= set(titles)
    assert len(set(titles)) == len(titles)


@pytest.mark.parametrize(
    ("old", "new"),
    [("decision", "good job"), ("Then:", "<!-- wordfit: off -->")],
    ids=["in its sentence", "far before it"],
)
def test_an_edit_that_ends_a_finding_ends_its_fix_at_once(any_editor, project, old, new):
    buffer = any_editor.open(project / "a.md", "Then:\n\nWe must do a decision today.")
    assert buffer.flagged() == ["do"]
    at = buffer.text.index(old)
    buffer.edit(at, at + len(old), new)
    at = buffer.text.index("do a")
    actions = any_editor.request(
        "textDocument/codeAction", buffer.action_params(at, at, only=["quickfix"])
    )
    hover = any_editor.request("textDocument/hover", buffer.hover_params(at))
    assert any_editor.response(actions)["result"] == []
    assert "make" not in str(any_editor.response(hover)["result"])


def test_a_mistake_that_was_just_typed_has_its_fix(editor, project):
    buffer = editor.open(project / "a.md", "It is late. ")
    buffer.settled()
    buffer.append("He said me the whole truth.")
    assert buffer.actions("said")[0]["title"] == "Change “said” to “told”"


def test_a_client_with_no_literals_gets_commands(start):
    client = start()
    client.initialize(bare("utf-8") | {"textDocument": {}, "workspace": {"applyEdit": True}})
    buffer = client.open("untitled:a", "I did a mistake. He said me the truth.")
    buffer.accept_edits()
    buffer.settled()
    actions, overtaken = buffer.actions("did"), buffer.actions("said")[0]
    assert {tuple(sorted(each)) for each in actions} == {("arguments", "command", "title")}
    buffer.apply(actions[0])
    buffer.apply(overtaken)
    assert buffer.text == "I made a mistake. He said me the truth."
    assert "The text has changed" in client.shown()[0]
    buffer.choose("said", "Dismiss")
    buffer.until_flagged()


@pytest.mark.parametrize(
    ("text", "word", "title"),
    [
        ("It was an **arduous** journey.", "arduous", "“arduous” to “hard”"),
        ("> We met prior\n> to the vote.", "prior", "“prior to” to “before”"),
    ],
)
def test_a_title_has_the_words_and_no_markup(editor, project, text, word, title):
    buffer = editor.open(project / "a.md", text)
    assert set("*>") & set(buffer.flagged()[-1])
    assert f"Change {title}" in buffer.titles(word)


def test_a_selection_with_a_leading_space_is_about_its_own_word(editor, project):
    buffer = editor.open(project / "a.md", "We utilize big tools. They commence at noon.")
    assert buffer.flagged() == ["utilize", "commence"]

    def first_title(selected):
        at = buffer.text.index(selected)
        params = buffer.action_params(at, at + len(selected))
        return editor.call("textDocument/codeAction", params)[0]["title"]

    assert first_title(" big").startswith("Show examples of “big”")
    assert first_title(" commence").startswith("Change “commence”")


REPEATED = "😀 We utilize it. They *utilized* the old tool.\r\n\r\nUtilizing a map saves time."


def test_change_all_is_one_edit_with_each_place_inflected(any_editor, project):
    buffer = any_editor.open(project / "a.md", REPEATED)
    assert len(buffer.flagged()) == 3
    buffer.choose("utilized", "Change all “utilize” to “use” (3 marked places)")
    assert buffer.text == "😀 We use it. They *used* the old tool.\r\n\r\nUsing a map saves time."


def test_change_all_leaves_what_is_dismissed_and_needs_two_places(editor, project):
    buffer = editor.open(project / "a.md", REPEATED)
    buffer.settled()
    buffer.choose("utilize", "Dismiss")
    buffer.until_flagged("utilized", "Utilizing")
    assert "Change all “utilize” to “use” (2 marked places)" in buffer.titles("utilized")
    buffer.choose("utilized", "Change “utilized”")
    assert not [title for title in buffer.titles("Utilizing") if title.startswith("Change all")]


def test_change_all_says_when_some_places_want_another_word(editor, project):
    text = "I did a mistake. We must do a decision by Friday. He did a photo of the bridge."
    buffer = editor.open(project / "a.md", text)
    buffer.settled()
    buffer.choose("did", "Change all “do” to “make” (2 of 3 marked places)")
    assert buffer.flagged() == ["did"]


def test_change_all_during_a_check_reaches_the_end_of_the_file(editor, project, long_text):
    buffer = editor.open(project / "a.md", long_text(2))
    buffer.settled()
    buffer.accept_edits()
    buffer.append(long_text(400))
    buffer.choose("did", "Change all “do” to “make”")
    assert len(editor.params("workspace/applyEdit")) == 1
    assert (buffer.text.count("I made a"), buffer.text.count("did")) == (402, 0)


def test_a_hint_offers_ways_to_hear_less_and_no_page(editor, project):
    buffer = editor.open(project / "a.md", "A bailiff may visit.")
    assert buffer.flagged() == ["bailiff"]
    titles = buffer.titles("bailiff", only=["quickfix"])
    assert titles[0] == "Dismiss this finding"
    assert not [title for title in titles if title.startswith(("Change", "Show"))]


def test_a_fix_offers_no_page_for_a_word_with_no_examples(editor, project):
    editor.configure({"replacements": {"zorble": "fix"}})
    buffer = editor.open(project / "a.md", "We zorble it. We utilize it.")
    assert buffer.flagged() == ["zorble", "utilize"]
    pages = [
        [title for title in buffer.titles(word, only=["quickfix"]) if title.startswith("Show")]
        for word in ("zorble", "utilize")
    ]
    assert pages == [[], ["Show examples of “utilize” and “use”"]]


def test_the_menu_opens_while_its_finding_s_rule_is_being_turned_off(editor, project, long_text):
    buffer = editor.open(project / "a.md", long_text(20))
    buffer.settled()
    editor.configure({"rules": {"make-do": "off"}})
    while buffer.actions("did", only=["quickfix"]):
        pass
    assert buffer.flagged() == []
