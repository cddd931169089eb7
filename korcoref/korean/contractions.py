"""Pronouns that are written as one with their particle."""

from __future__ import annotations

import unicodedata

from korcoref.korean.lexicon import PRONOUNS, words

_WITH_TOPIC = words("난 넌 전 우린 저흰 너흰 자넨 그댄 걘 얜 쟨 그건 이건 저건 거긴 여긴 자긴")
_WITH_OBJECT = words(
    "날 널 절 우릴 저흴 너흴 자넬 그댈 걜 얠 쟬 그녈 그걸 이걸 저걸 거길 여길 자길"
)
_HIDDEN_PARTICLE = {
    **dict.fromkeys(_WITH_TOPIC, "는"),
    **dict.fromkeys(_WITH_OBJECT, "를"),
    **dict.fromkeys(words("그게 이게 저게"), "가"),
}
GENITIVES = {"내": "나", "네": "너", "제": "저", "니": "너"}


def is_pronoun(text: str) -> bool:
    word = unicodedata.normalize("NFC", text)
    return (
        word.removesuffix("들").strip() in PRONOUNS
        or word in _HIDDEN_PARTICLE
        or word in ("이", "이들")
    )


def full_form(word: str) -> str:
    """The pronoun without the particle that it has absorbed: 나 for 난 and 내."""
    if word not in _HIDDEN_PARTICLE:
        return GENITIVES.get(word, word)
    if word[-1] in "건걸게":
        return word[0] + "것"
    return word[:-1] + unicodedata.normalize("NFC", unicodedata.normalize("NFD", word[-1])[:2])


def expand(pronoun: str, rest: str) -> str:
    """The particles of a pronoun's word, with what its spelling has absorbed: 난 has 는."""
    if rest.startswith(("서", "선")):
        return "에" + rest  # 여기서
    if pronoun in GENITIVES:
        return "에" + rest if rest.startswith(("게", "겐")) else rest or "의"
    if pronoun not in _HIDDEN_PARTICLE or (pronoun.endswith("걸") and rest.startswith("로")):
        return rest
    # In 그건가 and 난데 the final consonant is the copula's.
    return (
        "인" + rest
        if rest and _HIDDEN_PARTICLE[pronoun] == "는"
        else _HIDDEN_PARTICLE[pronoun] + rest
    )
