"""A mention with all that the passes ask about it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from korcoref.analysis.analysis import Analysis
from korcoref.analysis.attributes import PRONOUN_KINDS, Attributes, attributes
from korcoref.analysis.quotations import Quotation
from korcoref.core.links import Extent
from korcoref.korean import lexicon
from korcoref.korean.tags import NAMES, PARTICLES


@dataclass(eq=False)
class Candidate:
    text: Analysis
    first: int
    head: int
    is_character: bool = False
    """Found as a person of a story."""
    is_protagonist: bool = False
    """A character, or what the text keeps talking about: its noun means the same each time."""

    @property
    def extent(self) -> Extent:
        return self.first, self.head

    @cached_property
    def attributes(self) -> Attributes:
        found = attributes(self.text, self.head)
        if self.is_character and found.kind not in PRONOUN_KINDS:
            return found._replace(animate=True)
        if found.kind == "name" and NAMES.isdisjoint(self.text.tags[self.first : self.head + 1]):
            return found._replace(kind="noun")
        return found

    @cached_property
    def kind(self) -> str:
        return self.attributes.kind

    @cached_property
    def is_pronoun(self) -> bool:
        return self.kind in PRONOUN_KINDS

    @cached_property
    def is_demonstrative(self) -> bool:
        return self.first < self.head and is_determiner(self.text, self.first)

    @cached_property
    def words(self) -> list[str]:
        """Its words after any demonstrative."""
        text, words = self.text, list[str]()
        stop = max(text.asides.get(self.head, self.head), self.first)
        for position in (*range(self.first + self.is_demonstrative, stop), self.head):
            if text.starts_word[position] or not words:
                words.append("")
            words[-1] += text.forms[position]
        return words

    @cached_property
    def key(self) -> str:
        return "".join(self.words)

    @cached_property
    def names(self) -> list[str]:
        text = self.text
        return [text.forms[p] for p in range(self.first, self.head + 1) if text.tags[p] in NAMES]

    @property
    def entity_type(self) -> str:
        return self.text.entities[self.head]

    @property
    def sentence(self) -> int:
        return self.text.sentence_of[self.head]

    @property
    def quotation(self) -> Quotation | None:
        return self.text.quotation_of[self.head]

    @cached_property
    def after(self) -> int:
        """The position after the head and after any markup and gloss in round brackets."""
        text, position = self.text, self.head + 1
        while self.form_at(position) in _MARKUP and not text.starts_word[position]:
            position += 1
        if self.form_at(position) == "(" and not text.starts_word[position]:
            stop = min(text.sentences[self.sentence].stop, position + _LONGEST_GLOSS)
            position = next(
                (p + 1 for p in range(position, stop) if text.forms[p] == ")"), position
            )
        return position

    @cached_property
    def is_topic(self) -> bool:
        return self.tag_at(self.after) == "JX" and self.form_at(self.after) in ("은", "는", "ᆫ")

    @cached_property
    def is_subject(self) -> bool:
        has_subject_label = self.text.dependencies[self.head].endswith("SBJ")
        tag = self.tag_at(self.after)
        return self.is_topic or tag == "JKS" or (has_subject_label and tag in PARTICLES)

    @cached_property
    def possessed(self) -> str:
        """The 동생 of 그의 동생."""
        return self.form_at(self.after + 1) if self.tag_at(self.after) == "JKG" else ""

    @property
    def title(self) -> str:
        form = self.text.forms[self.head]
        return form if form in lexicon.TITLES and self.first < self.head else ""

    def form_at(self, position: int) -> str:
        return self.text.forms[position] if 0 <= position < len(self.text) else ""

    def tag_at(self, position: int) -> str:
        return self.text.tags[position] if 0 <= position < len(self.text) else ""


_LONGEST_GLOSS = 60
_MARKUP = lexicon.words("] * ** _ __ `")


def is_determiner(text: Analysis, position: int) -> bool:
    if text.tags[position] != "MM" or text.forms[position] not in lexicon.DEMONSTRATIVES:
        return False
    # Without a space, the 이 of 이하늘 is a surname.
    return text.forms[position] != "이" or text.starts_word[position + 1 : position + 2] != [False]
