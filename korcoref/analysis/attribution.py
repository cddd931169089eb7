"""Who says a quotation, from the narration round it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from korcoref.analysis.structure import Structure
from korcoref.core.links import Extent
from korcoref.korean import lexicon

_QUOTATIVES = lexicon.words("라고 이라고 고 하고 하 며 라며 하며")
_SUBJECT_PARTICLES = lexicon.words("은 는 ᆫ 이 가 도 께서")
_PREDICATE = 6  # Morphemes at a sentence's end that hold its main verb.


class Attribution:
    def __init__(
        self, text: Structure, is_person: Callable[[int], bool], extents: Sequence[Extent]
    ) -> None:
        self._text = text
        self._quoted = {p for first, last in extents for p in range(first, last + 1)}
        self._taken: int | None = None
        self._subjects = {
            head
            for head in (text.heads if extents else ())
            if head not in self._quoted
            and head + 1 < len(text)
            and text.forms[head + 1] in _SUBJECT_PARTICLES
            and text.tags[head + 1] in ("JX", "JKS")
            and (is_person(head) or "NNP" in text.tags[text.word_start(head) : head + 1])
        }

    def stated(self, first: int, last: int) -> int | None:
        """The subject of the sentence that reports the quotation. Ask in the text's order."""
        text = self._text
        before, after = self._narration(first - 1, -1)[::-1], self._narration(last + 1, 1)
        leads_in = bool(before) and text.tags[first - 1] not in ("SF", "EF")
        # A sentence between two quotations reports only one of them.
        is_free = bool(before) and self._taken not in before
        places = (
            (before, leads_in),
            (after, bool(after) and text.forms[last + 1] in _QUOTATIVES),
            (before, is_free and self._tells_of_speech(before[-_PREDICATE:])),
            (after, self._tells_of_speech(after)),
            (before, is_free and not text.starts_line(first)),
            (after, bool(after) and not text.starts_line(last + 1)),
        )
        subjects = (p for place, fits in places if fits for p in place if p in self._subjects)
        self._taken = next(subjects, None)
        return self._taken

    def _tells_of_speech(self, positions: list[int]) -> bool:
        forms = [self._text.forms[position] for position in positions]
        return not lexicon.SPEECH_VERBS.isdisjoint(forms) or "입을열" in "".join(forms)

    def last_subject(self, first: int, floor: int) -> int | None:
        """The first subject of the latest sentence of narration since `floor` that has one."""
        text = self._text
        number = text.sentence_of[first]
        for sentence in reversed(text.sentences[max(0, number - 3) : number + 1]):
            for position in sentence:
                if floor < position < first and position in self._subjects:
                    return position
        return None

    def _narration(self, position: int, step: int) -> list[int]:
        """The unquoted morphemes from `position` to the edge of its sentence."""
        found: list[int] = []
        sentence_of = self._text.sentence_of
        while 0 <= position < len(sentence_of) and position not in self._quoted:
            if found and sentence_of[position] != sentence_of[found[0]]:
                break
            found.append(position)
            position += step
        return found
