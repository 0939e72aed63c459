"""Markup in, prose with source offsets out."""

from wordfit.prose.block import Block
from wordfit.prose.document import MARKUPS, blocks
from wordfit.prose.normalise import PLACEHOLDER
from wordfit.prose.sentences import sentence_spans

__all__ = ["MARKUPS", "PLACEHOLDER", "Block", "blocks", "sentence_spans"]
