"""A long text is read in sections, which must change nothing but the cost of an edit."""

import random

import pytest

from wordfit.prose import FORMATS, Kind, UnreadableText
from wordfit.prose.formats import scripts

from .reading import paragraphs, read

CODE = "\n\n// Not this\n\n# Nor this\n\n"
STARTS = {"php": "<?php\n"}


@pytest.mark.parametrize(
    ("markup", "code"),
    [
        ("python", f'x = """{CODE}"""'),
        ("python", 'f(\n\n# noqa\n"""Not this"""\n)'),
        ("javascript", f"x = `{CODE}`"),
        ("typescript", f"x = `${{\n\n// eslint\na}}{CODE}`"),
        ("go", f"x := `{CODE}`"),
        ("java", f'String x = """{CODE}""";'),
        ("c", f"#if 0{CODE}#endif"),
        ("cpp", f'auto x = R"a({CODE})a";'),
        ("rust", f'let x = "{CODE}";'),
        ("rust", f'let x = r#"a "b{CODE}"#;'),
        ("bash", f"cat <<END{CODE}END"),
        ("perl", f"print <<END;{CODE}END"),
        ("php", f"echo <<<END{CODE}END;"),
        ("php", f"?>{CODE}<?php"),
        ("ruby", f"puts <<~END{CODE}  END"),
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_what_looks_like_a_comment_in_a_string_is_none(markup, code, line_end):
    mark = "#" if markup in ("python", "bash", "perl", "ruby") else "//"
    text = f"{STARTS.get(markup, '')}{mark} First\n{code}\n\n{mark} Last\n"
    assert paragraphs(text.replace("\n", line_end), markup) == ["First", "Last"]


def test_a_remainder_in_ruby_starts_no_string():
    assert paragraphs("a %= 2\n# The rest\nb = 1\n", "ruby") == ["The rest"]


@pytest.mark.parametrize("markup", ["c", "cpp", "go", "java", "javascript", "rust", "typescript"])
def test_a_comment_may_hold_what_looks_like_another(markup):
    assert paragraphs("/* One\n\n// a = 1;\n\nThe end */\nf();\n", markup)[-1] == "The end"


@pytest.mark.parametrize(
    "hidden",
    [
        "<!-- {} -->",
        "<script>{}</script>",
        "<div translate=no>{}</div>",
        "<?php f('{}') ?>",
        "<hr title='{}'>",
    ],
)
def test_html_hides_several_paragraphs(hidden):
    text = f"<p>First.<div>{hidden.format('<p>One.</p><p>Two.</p>' * 20)}</div><p>Last."
    assert paragraphs(text, "html") == ["First.", "Last."]


@pytest.mark.parametrize(
    ("opening", "closing", "kind", "count"),
    [
        ("<blockquote>", "</blockquote>", Kind.QUOTATION, 1000),
        ("<a href=x>", "</a>", Kind.LINK, 3),
        ("<div><p>First.</p><div><b>", "</div>", Kind.STRONG, 3),
    ],
)
def test_html_marks_several_paragraphs(opening, closing, kind, count):
    text = f"{opening}{'<p>Inside.</p>' * count}{closing}<p>Last.</p>"
    marked = [each.text for each in read(text, "html").paragraphs if kind in each.spans]
    assert marked == ["Inside."] * count


def test_a_line_that_is_too_long_has_its_number_in_the_file():
    with pytest.raises(UnreadableText, match="Line 7 is longer"):
        read("# One\n\n# Two\n\n# Three\n\n# " + "a" * 10_000, "python")


def test_a_fix_follows_its_paragraph_and_heeds_the_rest_of_the_file():
    def edit(before):
        text = f"{before}\n\nWe do it <!-- wordfit: on --> now."
        sentence = read(text, "markdown").sentences[-1]
        return [text[a:b] for a, b, _ in sentence.source_edits([(3, 5, "make")]) or ()]

    befores = "One.", "Another one.", "<!-- wordfit: off -->"
    assert [edit(before) for before in befores] == [["do"], ["do"], []]


@pytest.mark.parametrize(
    ("markup", "unit"),
    [
        *((markup, "{}\n\n") for markup in ("text", "markdown", "rst", "latex")),
        *((markup, "{}\n\n") for markup in ("asciidoc", "org", "typst", "mail")),
        ("html", "<div><p>{}</p></div>"),
        ("python", 'def f():\n    """{}"""\n\n'),
        ("java", "/** {} */\nint a;\n\n"),
        ("bash", '# {}\nf() {{\n  cat "${{a}}"/* $(b) <<END\nc\nEND\n}}\n\n'),
        ("perl", "# {}\nsub f {{ s/a/b/; print <<END;\nc\nEND\n}}\n\n"),
        ("perl", "=pod\n\n{}\n\n=cut\n\nsub f {{ 1 }}\n\n"),
        ("php", "/** {} */\nf(<<<END\nc\nEND); ?><p><?php\n\n"),
        ("ruby", "##\n# {}\ndef f; end\n\n"),
        ("ruby", '  # {}\n  def f(a) = Dir["#{{a % 2}}/*"] + %w[b] + [<<~C]\n    c\n  C\n\n'),
    ],
)
def test_an_edit_is_read_with_only_its_own_paragraph(markup, unit, monkeypatch):
    text = "".join(unit.format(f"This is part {number} of it.") for number in range(50))
    text = STARTS.get(markup, "") + text
    read(text, markup)
    reader, sources = FORMATS[markup].reader, []
    read_section = reader.read

    def spy(builder, markup):
        sources.append(builder.source)
        read_section(builder, markup)

    monkeypatch.setattr(reader, "read", spy)
    assert len(read(text.replace("part 25", "the middle"), markup).paragraphs) == 50
    assert [source.count("This is") for source in sources] == [1]


def pairs(start, *marks):
    """Each ends with its closer."""
    return [(start + each[:-1], each[-1]) for each in marks]


ENCLOSURES = {
    "bash": [
        *pairs("x=", '""', "''", "``", "$''", '$""', "$()", "${a:-}", '"$a"'),
        ("x=$((", "))"),
        ('x="$(f', ')"'),
        ("cat <<ONE", "\nONE"),
        ("cat <<- 'Note2'", "\n\tNote2"),
    ],
    "perl": [
        *pairs("$x = ", '""', "''", "``", "q()", "qw[]", "qq{}", "q<>", "q||", "q§§", "m{}", "m!!"),
        *pairs("$x =~ ", "//", "s///", "s/a//", "s{}{}", "s!a\\!!!", "s%a%%"),
        ("s{", "}{a}"),
        ("print <<ONE;", "\nONE"),
        ("print <<'TWO'", "\nTWO"),
        ("=head1 Name", "\n=cut"),
        ("format A =", "\n."),
        ("sub f :a(", ") {"),
    ],
    "php": [
        *pairs("$x = ", '""', "''", "``", "${}", "#[A]"),
        ('$x = "{$a', '}"'),
        ('$x = "{${', '}}"'),
        ("echo <<<ONE", "\n  ONE;"),
        ("echo <<<'TWO'", "\nTWO;"),
        ("/*", "*/"),
        ("/**", "*/"),
        ("?>", "<?php"),
    ],
    "ruby": [
        *pairs("x = ", '""', "''", "``", "//", ':""', ":''"),
        *pairs("x = %", "w[]", "()", "q{}", "r{}", "Q<>", "q||", "r!!", "|a\\||", "|#{|", "éé"),
        ('x = "#{', '}"'),
        ('x = "#{ f { g {', '} } }"'),
        ("x = <<~ONE", "\n  ONE"),
        ("f(<<ONE, <<-'TWO')", "\nONE\nb\nTWO"),
        ("=begin", "\n=end"),
        ("def (", ").f"),
    ],
}
SCRAPS = {
    "bash": ["if", "fi", "a", "= b", "cat <<", "cat <<< a", "x=$((1 << 2))", "$#", "ls a/*", "O"],
    "perl": ["sub", "sub f {", "use", "$", "$a % $b", "$a / 2", "f(", "$#a", "s", "q", "__END__"],
    "php": ["class", "function", "const", "$a->", "$a / 2", "// Or here ?>", "<?= $a", "<p>"],
    "ruby": [
        *("def f(a)", "end", "def", "class", "class A", "module", "a %= 2", "a%=2", "a % b"),
        *("a = b %", "a =", "a / b", "/a/", "?#", "$'", "a << b", "##", "__END__"),
    ],
}


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("markup", scripts.SECTION_ENDS)
def test_a_script_reads_in_sections_as_it_does_whole(markup, seed, monkeypatch):
    chance = random.Random(seed)
    scraps = [*SCRAPS[markup], "}", "#!a", "a \\", "x = 1 # Beside it"]

    def piece():
        mark = chance.choice(["#", "  #", *["//"] * (markup == "php")])
        comment = f"{mark} Note {chance.randrange(100)} is here"
        opener, closer = chance.choice(ENCLOSURES[markup])
        kinds = comment, chance.choice(scraps), f"{opener}\n\n{comment}\n\n{closer}"
        (text,) = chance.choices([*kinds, opener, closer], [10, 5, 4, 1, 1])
        return text + chance.choice(["\n", "\n\n", "\n\n"])

    def places(text):
        sentences = read(text, markup).sentences
        return [(each.text, each.source_edits([(0, 1, "a")])) for each in sentences]

    pieces, line_end = [piece() for _ in range(15)], chance.choice(["\n", "\r\n"])
    for _ in range(10):
        start = chance.randrange(len(pieces))
        pieces[start : start + chance.randrange(2)] = [piece()]
        text = "".join([STARTS.get(markup, ""), *pieces]).replace("\n", line_end)
        in_sections = places(text)
        with monkeypatch.context() as patch:
            patch.setitem(scripts.SECTION_ENDS, markup, None)
            assert in_sections == places(text), text
