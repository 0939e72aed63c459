"""What the stretches of a sentence are, and what a document is."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordfit import prose
from wordfit.documents import DocumentReader
from wordfit.prose import Kind

from .reading import read


def of_kind(kind, text, markup):
    return [
        sentence.text[span.start : span.end].replace(prose.PLACEHOLDER, "@")
        for sentence in read(text, markup).sentences
        for span in sentence.spans
        if span.kind is kind
    ]


CASES = {
    Kind.QUOTATION: [
        (
            "text",
            "She said, “Go. Now.” and «sí», not 5\" or 'no'.",
            ['"Go.', 'Now."', "«sí»", "'no'"],
        ),
        ("text", "In the '90s we took the students' tools.", []),
        ("text", "Give 'em the boys' rock 'n' roll, 'cause it's the girls'.", []),
        ("text", "In '92 he said 'the boys' tools are old' twice.", ["'the boys' tools are old'"]),
        ("text", "''Tis late,' he said.", ["'Tis late,'"]),
        ("text", "Kim wrote:\n> We go\n> now.\n\nFine.", ["We go now."]),
        (
            "markdown",
            "Kim wrote:\n\n> One.\n\n> Two.\n\nThree <q>four</q>",
            ["One.", "Two.", "four"],
        ),
        ("markdown", "> One.\n>\n> — Kim", ["One.", "— Kim"]),
        (
            "markdown",
            "# Title\n\n> A summary.\n\nText\n\n> **Note** One\n\n> [!TIP]\n> Two\n\n> Tip: go",
            [],
        ),
        ("markdown", "<blockquote>\n\nOne\n\nTwo\n\n</blockquote>\n\nThree", ["One", "Two"]),
        ("markdown", "```{epigraph}\nOne\n```", ["One"]),
        ("rst", "Text\n\n   One\n\n.. epigraph::\n\n   Two\n\nText\n\n  - item", ["One", "Two"]),
        (
            "latex",
            "\\begin{quote}One\n\nTwo\\end{quote} a \\enquote{b \\emph{c}} d",
            ["One", "Two", "b c"],
        ),
        ("latex", "\\newcommand{\\q}[1]{\\enquote{#1}}a \\q{b} c", ["b"]),
        ("html", "<blockquote><p>One<p>Two</blockquote>Three", ["One", "Two"]),
    ],
    Kind.MENTION: [
        (
            "text",
            'Learners write "I did a mistake" a lot. Don\'t say "do a cake."',
            ['"I did a mistake"', '"do a cake."'],
        ),
        ("text", '"Do a mistake" is wrong.', ['"Do a mistake"']),
        ("text", '"I did a mistake," she said. He said "I did it". "Me too."', []),
        ("text", '"Did you do a mistake?" asked Kim.', []),
        ("markdown", "The word *utilize* is *very* long.", ["utilize"]),
    ],
    Kind.TITLE: [
        (
            "markdown",
            "Her book *How to learn* sold. It is *very* good, *I think*.",
            ["How to learn"],
        ),
        (
            "markdown",
            "*How to learn* came out. *Do not use* the lift. *It is shut.*",
            ["How to learn"],
        ),
        ("markdown", "Click on the **ask us** link, or use **Get help**.", ["ask us", "Get help"]),
        (
            "markdown",
            "**Help** > **ask us** works. **Note:** it is **not** free.",
            ["Help", "ask us"],
        ),
        ("markdown", "[Extra fees](#extra-fees), [more](#extra-fees)", ["Extra fees"]),
        ("text", "Click Get more help to go on.", ["Get more help"]),
        ("html", "In <cite>a book</cite>, tap <b>go on</b>.", ["a book", "go on"]),
        ("latex", "We read {\\it On war} and \\emph{On peace}.", ["On war", "On peace"]),
    ],
    Kind.TERM: [
        ("markdown", "Call `f` with *size*, _not *this one*_ or **that**.", ["size"]),
        ("markdown", "It is *big*.", []),
        ("html", "A <dfn>big cat</dfn> is one.", ["big cat"]),
    ],
    Kind.HEADING: [
        ("markdown", "# One\n\nTwo\n---\n\n**How to go**\n\nText", ["One", "Two", "How to go"]),
        ("text", "One\n===\n\nHow to Go\n\nKim Lee\n\nThe end.", ["One", "How to Go"]),
        ("rst", "===\nOne\n===\n\nText\n\nTwo\n---", ["One", "Two"]),
        ("latex", "\\section{One} Text", ["One"]),
        ("html", "<title>One</title><h2>Two</h2>Text", ["One", "Two"]),
    ],
    Kind.LINK_TARGET: [
        ("markdown", "## 1. Más `fees`!\n\n## Other\n\n[x](#1-m%C3%A1s-fees)", ["1. Más @!"]),
        (
            "markdown",
            '# A\n\n# B\n\n# C\n\n# D\n\n[x]: a.md#a\n\n<a href="#b">x</a> [[#C|x]]',
            ["A", "B", "C"],
        ),
        ("markdown", "# Fees {#own}\n\n# Rooms\n\n[x](#own) [y](https://a.org/#rooms)", []),
    ],
    Kind.NAME: [
        ("text", "Today Kim and I saw an iPhone: The end.", ["Kim", "@"]),
        ("markdown", "# Welcome to Purchase Hall\n\nWe are in Purchase.", ["Purchase", "Purchase"]),
    ],
}


@pytest.mark.parametrize(
    ("kind", "markup", "text", "expected"),
    [(kind, *case) for kind, cases in CASES.items() for case in cases],
)
def test_spans(kind, markup, text, expected):
    assert of_kind(kind, text, markup) == expected


@pytest.mark.parametrize(
    ("markup", "token", "kind"),
    [
        *(("text", each, Kind.CODE) for each in ("`a b`", "run()", "--all", "a_b")),
        *(("text", each, Kind.ADDRESS) for each in ("www.a.org", "a_b@c.org", "@a_b", "a/b/c")),
        *(("text", each, Kind.OBJECT) for each in ("12/05/2024", "{{ a }}", "child(ren)")),
        ("text", "YouTube", Kind.NAME),
        ("markdown", "`https://a.org`", Kind.ADDRESS),
        ("markdown", "$x$", Kind.MATHS),
        ("rst", ":math:`x`", Kind.MATHS),
        ("rst", ":func:`x`", Kind.CODE),
        ("rst", ":ref:`x`", Kind.OBJECT),
        ("latex", "\\texttt{x}", Kind.CODE),
        ("latex", "\\texttt{a@b.org}", Kind.ADDRESS),
        ("latex", "\\cite{x}", Kind.OBJECT),
        ("html", "<kbd>x</kbd>", Kind.CODE),
        ("html", "<img>", Kind.OBJECT),
    ],
)
def test_a_placeholder_says_what_it_stands_for(markup, token, kind):
    [sentence] = read(f"See {token} now.", markup).sentences
    assert sentence.spans == [(4, 5, kind)]
    assert [sentence.kinds(*each) for each in [(0, 4), (0, 5), (5, 9)]] == [Kind(0), kind, Kind(0)]


@pytest.mark.parametrize(
    ("markup", "text", "is_manual"),
    [
        ("text", "See YouTube, an iPhone or McDonald's on 12/05/2024.", False),
        ("text", "See www.a.org/b_c, a_b@c.org, @a_b or form_2.pdf.", False),
        ("text", "My name is kim_lee.", False),
        ("markdown", "See ![a](b), <https://a.org> or `kim@a.org`.", False),
        ("markdown", "Dear Kim,\n\n    I am well.", False),
        ("latex", "See \\cite{a}, \\ref{b} and \\url{c}.", False),
        ("markdown", "Run `make`." + "\n\nText" * 10, False),
        ("markdown", "Run `make`." + "\n\nText" * 9, True),
        ("markdown", "Run:\n\n```\nmake\n```", True),
        ("text", "Run `make`.", True),
        ("text", "Pass --all to do_it, or call stop().", True),
        ("rst", "Run::\n\n   make", True),
        ("latex", "Run\n\\begin{verbatim}make\\end{verbatim}", True),
        ("html", "Run <pre>make</pre>", True),
        ("python", "# Text", True),
    ],
)
def test_only_code_makes_a_manual(markup, text, is_manual):
    assert read(text, markup).is_manual is is_manual


def test_one_formula_does_not_make_a_text_mathematical():
    texts = ["Let $x$ be big.", "Let $x$ be $y$ or $z$."]
    assert [read(text, "markdown").is_mathematical for text in texts] == [False, True]


def test_models_see_a_heading_without_its_title_case():
    document = read("# How I Use A `tool` at NASA: The End\n\nSee Kim Lee", "markdown")
    assert [each.model_text for each in document.sentences] == [
        "How I use a X at NASA: The end",
        "See Kim Lee",
    ]


def test_sentences_have_their_languages():
    english, spanish = (
        "We went to the shop and then we came home.",
        "Vamos a la tienda por la tarde.",
    )
    document = DocumentReader().read(f"{english}\n\n{spanish}", "text", ("en",))
    assert [each.language for each in document.sentences] == ["en", "es"]
    assert document.languages == {"en": len(english), "es": len(spanish)}


def test_an_offset_finds_its_sentence():
    source = "One. A fact\\footnote{The note.} here."
    document = read(source, "latex")
    sentence, index = document.sentence_at(source.index("note."))
    assert (sentence.text, index) == ("The note.", 4)
    sentence, index = document.sentence_at(source.index("here"))
    assert (sentence.text, index) == ("A fact here.", 7)
    assert document.sentence_at(source.index("foot")) is None


def test_threads_that_share_a_document_see_all_its_spans():
    heading = f"# A Day With {'Utilize ' * 30}Today\n\n"
    paragraphs = read(f"{heading * 300}We met Mr Utilize.", "markdown").paragraphs

    def named(_):
        return all(Kind.NAME in each.spans for each in paragraphs)

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert all(pool.map(named, range(4)))
    finally:
        sys.setswitchinterval(usual)
