"""A text with its references replaced by names. It is left alone before it is made false."""

from korcoref.document.rewriting.options import KINDS, Options
from korcoref.document.rewriting.resolved import Replacement, Resolved

__all__ = ["KINDS", "Options", "Replacement", "Resolved"]
