"""Imported once by the process that runs are forked from, so that no run pays for start-up."""

from korcoref.compare.runs import worker
from korcoref.korean.kiwi import tokenize

__all__ = ["worker"]

tokenize("가")
