"""Which mentions a name can replace without changing what the text says."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass

from korcoref.core.values import Mention
from korcoref.document.kinds import is_title, pointer_kind, shortens
from korcoref.document.rewriting.context import Context
from korcoref.document.rewriting.entities import Entity
from korcoref.korean import lexicon
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import GENITIVES
from korcoref.korean.particles import are_particles, is_copula
from korcoref.korean.tags import HEADS

_CONNECTIVE = re.compile(
    r"[그이](?:에(?!게|겐| ?(?:대[한해하]|관[한해하]|의[한해하]|따르면))|로써|로 ?(?:인[해하한]|말미암)"
    r"|로부터 (?:약 |불과 )?(?:\d|얼마|며칠|몇|[한두세네] |[이사나열]흘|이틀)|야말로 (?!.*[은는이가] )"
    r"|와는? ?(?:같[이은]|달리|반대로|동시에|더불어|별[개도]로|관련|마찬가지)|도 그럴|를 ?(?:위[해하]|테면)|[나래]마)"
    r"|(?:[그이]게|그것이|[그이]건) (?:아니[라고]|말이|그러니까|그렇고)|[거여]기다|[여저]기요|[그이]것저것"
)
_SENTENCE_OPENER = re.compile(r"[그이]와 함께|[거여]기에 (?:더[해하]|덧붙)|여기서 .{1,20}란 ")
_AFTER_BARE_PRONOUN = re.compile(r" (?:역시|또한|자신|스스로|혼자|본인)|\W*$")
_BECOMES = re.compile(r"[이가] (?:되|된|될|됐|됩|아니|아닌|아닙)|으?로(?:서|\s|$)")
_UNITS = {"해": "년도?", "년": "년도?", "달": "월", "날": "[일날]", "당일": "[일날]"}
_TIME = re.compile(rf"(?:이|그|같은|동)? ?({'|'.join(_UNITS)})")
_PERSON = re.compile(rf"[{''.join(sorted(lexicon.SURNAMES))}][가-힣]{{2}}")


@dataclass(frozen=True)
class Reference:
    """A mention, and the name that might replace it."""

    mention: Mention
    entity: Entity
    name: Mention
    context: Context

    @property
    def kind(self) -> str | None:
        if kind := pointer_kind(self.mention.text):
            return kind
        if shortens(self.mention.text, self.name.text):
            return "short_name"
        is_common = self.entity.rank(self.mention.text).is_common
        return "noun" if is_common and self.entity.is_named else None

    def is_safe(self) -> bool:
        if not self._is_whole_phrase() or self._is_beside_itself() or self._is_predicate():
            return False
        if self.kind in ("short_name", "noun"):
            return self._noun_fits()
        return self._refers() and self._name_fits()

    @property
    def _words(self) -> str:
        return clean(self.mention.text).text

    @property
    def _name(self) -> str:
        return clean(self.name.text).text

    @property
    def _rest(self) -> str:
        return self.context.tail(self.mention).text

    def _is_whole_phrase(self) -> bool:
        before, after = (
            self.context.before(self.mention.start),
            self.context.after(self.mention.end),
        )
        is_joined = re.search(r"(?:[^\W_]|\w[-·/])$", before) or re.match(
            r"[-·/]?[A-Za-z0-9]", after
        )
        return not is_joined and are_particles(self._rest)

    def _is_beside_itself(self) -> bool:
        """In or next to another mention of its entity, it is being introduced: 한국은행(한은)."""
        mention, mentions = self.mention, self.entity.mentions
        place = bisect_left(mentions, mention.start, key=lambda other: other.start)
        for other in (self.name, *mentions[max(0, place - 2) : place + 3]):
            first, second = sorted((mention, other), key=lambda each: each.start)
            if other is mention or second.start > first.end + 12:
                continue
            between = self.context.document.text[first.end : second.start]
            is_inside = other is not self.name and first is mention and second.end <= first.end
            if not is_inside and re.fullmatch(r" ?|\W? ?\((?:이하 )?\W?", clean(between).text):
                return True
        # Otherwise 그의 동생, wrongly linked, would become 동생의 동생.
        owned = self.context.after(self.mention.end).removeprefix("의")
        return (
            owned.startswith(" " + self._name.split()[-1])
            or self._words in self._name.split("의 ")[:-1]
        )

    def _is_predicate(self) -> bool:
        """Also the subject of one: 저는 김민수입니다. A pronoun is no predicate by itself."""
        context, mentions = self.context, self.entity.mentions
        start, end = context.sentence(self.mention.start)
        after = context.after(self.mention.end)
        if self.kind in ("short_name", "noun") and _BECOMES.match(after):
            return True
        if is_copula(self._rest) and not after.startswith(self._rest + ","):
            place = bisect_left(mentions, self.mention.start, key=lambda other: other.start)
            is_repeated = place > 0 and mentions[place - 1].start >= start
            return is_repeated or self.kind not in ("pronoun", "speaker")
        later = clean(context.document.text[self.mention.end : min(end, self.mention.end + 200)])
        named = rf"(?<!\w){re.escape(self._name)}\W?(\w*)(?: ?(?:이?라[고는]))?"
        return any(is_copula(rest) for rest in re.findall(named, later.text))

    def _noun_fits(self) -> bool:
        """Not in a compound, not after 그의 or 새, and not where it is a full name already."""
        previous = self.context.previous(self.mention)
        added = self._name.removeprefix(self._words).strip()
        return (
            bool(self._rest)
            and not (previous and previous.tag in HEADS | {"JKG", "MM"})
            and not (added == "들" or is_title(added))
        )

    def _refers(self) -> bool:
        """Whether it is a pronoun at all here: not the 그 of 그에 따라, nor the 네 that is yes."""
        context, word = self.context, self._words
        phrase = context.after(self.mention.start)
        opens = context.sentence(self.mention.start)[0] == self.mention.start
        if _CONNECTIVE.match(phrase) or (opens and _SENTENCE_OPENER.match(phrase)):
            return False
        tags = {morpheme.tag for morpheme in context.morphemes(*self.mention.span)}
        if "IC" in tags or (len(word) == 1 and tags.isdisjoint({"NP", "MM"})):
            return False
        if self._rest:
            return word not in GENITIVES or self._rest.startswith(("가", "게", "겐"))
        following = context.next(self.mention)
        if word in GENITIVES:
            return bool(following and (following.tag == "NNG" or following.form in ("것", "거")))
        if word in ("그", "이", "저"):
            return word == "그" and bool(_AFTER_BARE_PRONOUN.match(phrase, 1))
        # In 우리 회사 and 이들 국가 the pronoun is a determiner.
        is_plural = word in lexicon.FIRST_PLURAL | lexicon.SECOND_PLURAL or word.endswith("들")
        return not (is_plural and following and following.tag in ("NNG", "NNP"))

    def _name_fits(self) -> bool:
        words, name = self._words, self._name
        if time := _TIME.fullmatch(words):
            return bool(re.search(rf"{_UNITS[time[1]]}$", name))
        if words.endswith("들") or words in lexicon.FIRST_PLURAL | lexicon.SECOND_PLURAL:
            is_one = self.entity.is_named and (
                _PERSON.fullmatch(name) or is_title(name.split()[-1])
            )
            if is_one and not re.search("[와과,] ", name):
                return False
        if self.kind == "speaker":
            return self.entity.is_named and len(name) > 1
        return self.entity.is_named or name not in words  # 책 says less than 그 책.
