import wordfit


def flagged(text, **options):
    return [finding.text for finding in wordfit.check(text, **options)]


def fixed(text, **options):
    """The text with each finding's first suggestion accepted."""
    for finding in reversed(wordfit.check(text, **options)):
        text = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
    return text


def span_of(sentence, word):
    return sentence, sentence.index(word), sentence.index(word) + len(word)
