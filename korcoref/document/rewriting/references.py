"""Which mentions a name can replace without changing what the text says."""

from __future__ import annotations

import re
from bisect import bisect_left

from korcoref.core.values import Mention
from korcoref.document import kinds
from korcoref.document.rewriting.context import Context
from korcoref.document.rewriting.entities import Entity
from korcoref.document.rewriting.idioms import refers
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import full_form
from korcoref.korean.lexicon import PLACE_PRONOUNS, THING_PRONOUNS
from korcoref.korean.particles import are_particles, is_copula
from korcoref.korean.tags import HEADS

_NOUN_KINDS = ("short_name", "noun")
_LONGEST_NOUN = 4  # A longer word is a name in its own right.
_AS_ROLE = re.compile(
    r"[이가] (?:되|된|될|됐|됩|아니|아닌|아닙)|으?로(?:서|\s|$)|에 (?:[취선임당]|오른|올랐)"
)
_UNITS = {"해": "년도?", "년": "년도?", "달": "월", "날": "[일날]", "당일": "[일날]"}
_TIME = re.compile(rf"(?:이|그|같은|동)? ?({'|'.join(_UNITS)})")
_ROLE_LABEL = re.compile(r"(?i).|user|human|assistant|system|ai|.*(?:bot|봇)|\w+ ?\d")


class Reference:
    """A mention, and the name of its entity that might replace it."""

    def __init__(self, mention: Mention, name: Mention, entity: Entity, context: Context) -> None:
        self._mention, self._entity, self._context = mention, entity, context
        self._words, self._name = clean(mention.text).text, clean(name.text).text
        self._name_start = name.start
        self._place = bisect_left(entity.mentions, mention.start, key=lambda other: other.start)
        self._rest = context.tail(mention).text
        self._after = context.after(mention.end)
        self.kind = kinds.pointer_kind(self._words) or self._noun_kind()

    def is_safe(self) -> bool:
        if not self._is_whole_phrase() or self._is_beside_itself() or self._is_predicate():
            return False
        if self.kind in _NOUN_KINDS:
            return self._noun_fits() and not self._came_before_its_name()
        return refers(self._mention, self._context) and self._name_fits()

    def changes_the_noun(self) -> bool:
        """Whether another common noun would stand for its own, as 첼로 for 그 악기."""
        if self.kind != "demonstrative" or self._entity.is_named or _TIME.fullmatch(self._words):
            return False
        return self._words.split()[-1] not in self._name

    def _noun_kind(self) -> str | None:
        words, name = self._words, self._name
        is_same = kinds.without_gloss(name).replace(" ", "") == words.replace(" ", "")
        if not self._entity.is_named or is_same or kinds.shortens(name, words):
            return None
        if kinds.shortens(words, name):
            return None if name.startswith(f"{words} ") else "short_name"  # 김민수 needs no title.
        is_common = self._entity.rank(self._mention.text).is_common
        return "noun" if is_common and " " not in words and len(words) <= _LONGEST_NOUN else None

    def _is_whole_phrase(self) -> bool:
        return are_particles(self._rest) and not (
            re.search(r"(?:[^\W_]|\w[-·/])$", self._context.before(self._mention.start))
            or re.match(r"[-·/]?[A-Za-z0-9]", self._after)
        )

    def _is_beside_itself(self) -> bool:
        """In or next to another mention of its entity, it is being introduced: 한국은행(한은)."""
        mention, text = self._mention, self._context.document.text
        for other in self._entity.mentions[max(0, self._place - 3) : self._place + 3]:
            first, second = sorted((mention, other), key=lambda each: (each.start, -each.end))
            between = clean(text[first.end : min(second.start, first.end + 20)]).text
            holds_other = first is mention and second.end <= first.end
            if not holds_other and re.fullmatch(r" ?|\W? ?\((?:이하 )?\W?", between):
                return True
        # Wrongly linked, the 그 of 그의 동생 would make 동생의 동생.
        owned = self._after.removeprefix("의")
        return owned.startswith(f" {self._name.split()[-1]}") or self._name.startswith(
            f"{self._words}의 "
        )

    def _is_predicate(self) -> bool:
        """Or the subject of its own name: 저는 김민수입니다."""
        start, end = self._context.sentence(self._mention.start)
        if self.kind in _NOUN_KINDS and _AS_ROLE.match(self._after):
            return True
        if is_copula(self._rest) and not self._after.startswith("야,"):
            # The 그 of 만든 이는 그였다 refers; that of 김민수가 바로 그였다 is a predicate.
            is_repeated = self._place > 0 and self._entity.mentions[self._place - 1].start >= start
            return is_repeated or self.kind not in ("pronoun", "speaker")
        later = self._entity.mentions[self._place + 1 : self._place + 2]
        if any(m.start < end and is_copula(self._context.tail(m).text) for m in later):
            return True
        clause = self._after[: end - self._mention.end]
        return any(map(is_copula, re.findall(rf"(?<!\w){re.escape(self._name)}\W?(\w*)", clause)))

    def _noun_fits(self) -> bool:
        """It has a particle, so heads its phrase, and follows no noun, 그의 or 새."""
        previous = self._context.previous(self._mention)
        return bool(self._rest) and not (previous and previous.tag in HEADS | {"JKG", "MM"})

    def _came_before_its_name(self) -> bool:
        """A thing's name is shortened after it is given. A longer one that comes later tends to
        name a part or a relative of it, as 남아프리카 would after 아프리카."""
        if self.kind != "short_name" or kinds.personal_name(self._name):
            return False
        first = next(m for m in self._entity.mentions if m.text == self._mention.text)
        return first.start < self._name_start

    def _name_fits(self) -> bool:
        words, name, is_named = self._words, self._name, self._entity.is_named
        if time := _TIME.fullmatch(words):
            return bool(re.search(rf"{_UNITS[time[1]]}$", name))
        has_title = is_named and " " in name and kinds.is_title(name.split()[-1])
        is_person = has_title or (is_named and kinds.personal_name(name) == name)
        if kinds.is_plural(words) and is_person and not re.search("[와과,] ", name):
            return False
        if (words == "이" and is_person) or (
            has_title and full_form(words) in THING_PRONOUNS | PLACE_PRONOUNS
        ):
            return False
        if self.kind == "speaker":
            return is_named and not _ROLE_LABEL.fullmatch(name)
        return name not in words  # 책 says less than 그 책.
