"""A language model's answers: text with brackets or lists of strings, which have no offsets."""

from korcoref.formats.answers.aligning import align_answer
from korcoref.formats.answers.reading import is_answers_file, read_answers

__all__ = ["align_answer", "is_answers_file", "read_answers"]
