"""wordfit finds words that are too hard for the reader, or wrong in their sentence."""

from wordfit.errors import WordfitError
from wordfit.findings import Finding
from wordfit.functions import check, choose, complexity, examples, substitutes

__all__ = ["Finding", "WordfitError", "check", "choose", "complexity", "examples", "substitutes"]
