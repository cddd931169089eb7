"""Words that are spelled like pronouns and refer to no entity: 그에 따라, 네 for yes, 저 사람."""

from __future__ import annotations

import re

from korcoref.core.values import Mention
from korcoref.document.kinds import is_plural
from korcoref.document.rewriting.context import Context
from korcoref.korean.cleaning import clean
from korcoref.korean.contractions import GENITIVES

_CONNECTIVE = re.compile(
    r"""[그이](?:
        에(?!게|겐|[ ]?(?:[대관의][한해하]|따르면))
        | 로써 | 로[ ]?(?:인[해하한]|말미암) | [나래]마 | 도[ ]그럴 | 것저것
        | 로부터[ ](?:약[ ]|불과[ ])?(?:\d|얼마|며칠|몇|[한두세네][ ]|[사나열]흘|이틀|보름)
        | 와는?[ ]?(?:같[이은]|달리|반대|동시에|더불어|별[개도]|관련|마찬가지|상관없|무관)
        | (?:게|건|것이)[ ](?:아니[라고]|말이|그러니까|그렇고)
    ) | 그야말로 | 이를[ ]?(?:위[해하한]|테면) | [거여]기다 | [여저]기요""",
    re.VERBOSE,
)
_SENTENCE_OPENER = re.compile(
    r"[그이]와 함께|그뿐|[거여]기에 (?:더[해하]|덧붙)|여기서 .{1,20}란 |그야 |그로부터"
)
_AFTER_BARE_PRONOUN = re.compile(r" (?:역시|또한|자신|스스로|혼자|본인)|\W*$")


def refers(mention: Mention, context: Context) -> bool:
    """Whether a pronoun or demonstrative phrase stands for something here."""
    word, phrase = clean(mention.text).text, context.after(mention.start)
    opens = context.sentence(mention.start)[0] == mention.start
    if _CONNECTIVE.match(phrase) or (opens and _SENTENCE_OPENER.match(phrase)):
        return False
    rest = context.tail(mention).text
    tags = {morpheme.tag for morpheme in context.morphemes(*mention.span)}
    is_noun = len(word) == 1 and tags.isdisjoint({"NP", "MM", "IC"})  # 기간 내, 3일 전
    if is_noun or ("IC" in tags and not rest):
        return False
    if rest:
        return word not in GENITIVES or rest.startswith(("가", "게", "겐"))
    following = context.next(mention)
    if word in GENITIVES:
        return bool(following and (following.tag == "NNG" or following.form in ("것", "거")))
    if word in ("그", "이", "저"):
        return word == "그" and bool(_AFTER_BARE_PRONOUN.match(phrase, 1))
    # In 우리 회사 and 이들 국가 the pronoun is a determiner.
    return not (is_plural(word) and following and following.tag in ("NNG", "NNP"))
