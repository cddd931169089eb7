"""Imported once by the process that runs are forked from, so that no run pays for start-up."""

from korcoref.korean.kiwi import tokenize
from korcoref.runs import worker

__all__ = ["worker"]

tokenize("가")
