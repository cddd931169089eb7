"""Sejong part-of-speech tags, and the other tag sets mapped onto them."""

from __future__ import annotations

# Models store an index into this tuple: add to it only by a new format version.
TAGS = tuple(
    """NA NNG NNP NNB NR NP VV VA VX VCP VCN MM MAG MAJ IC JKS JKC JKG JKO JKB JKV JKQ JX JC
    EP EF EC ETN ETM XPN XSN XSV XSA XR SF SP SS SE SO SW SL SH SN""".split()
)
NOUNS = frozenset({"NNG", "NNP", "NNB", "NR", "NP"})
HEADS = NOUNS | {"XSN", "SL", "SH", "SN"}
NAMES = frozenset({"NNP", "SL", "SH"})
PUNCTUATION = frozenset({"SF", "SP", "SS", "SE", "SO"})
PARTICLES = frozenset(tag for tag in TAGS if tag.startswith("J"))
ENDINGS = frozenset(tag for tag in TAGS if tag.startswith("E"))
PREDICATES = frozenset({"VV", "VA", "VX", "VCN", "XSV", "XSA"})
FUNCTIONAL = PUNCTUATION | PARTICLES | ENDINGS | {"VCP"}

_VARIANTS = {
    **{"SSO": "SS", "SSC": "SS", "SB": "SN", "XSM": "XSA", "UN": "NNG", "NF": "NNG", "NV": "VV"},
    **{"MMD": "MM", "MMN": "MM", "MMA": "MM", "W_SERIAL": "SN", "W_EMOJI": "SW"},
    **{"W_URL": "SL", "W_EMAIL": "SL", "W_HASHTAG": "SL", "W_MENTION": "SL"},
    **{"Z_CODA": "EC", "Z_SIOT": "XSN"},
}
_KAIST_PREFIXES = dict(
    pair.split(":")
    for pair in """nc:NNG nq:NNP nb:NNB np:NP nn:NR pv:VV pa:VA px:VX jp:VCP mm:MM maj:MAJ ma:MAG
    ii:IC jcs:JKS jcc:JKC jcm:JKG jco:JKO jca:JKB jct:JKB jcv:JKV jcr:JKQ jcj:JC jx:JX ep:EP ef:EF
    ec:EC etn:ETN etm:ETM xp:XPN xsn:XSN xsv:XSV xsm:XSA xsa:XSA sf:SF sp:SP sl:SS sr:SS se:SE
    sd:SO su:SW sy:SW f:SL""".split()
)


def sejong_tag(tag: str) -> str | None:
    """The Sejong tag for a Sejong, Kiwi, KLUE or KAIST tag, or None for any other."""
    plain = tag.split("-")[0]
    if plain in TAGS:
        return plain
    return _VARIANTS.get(plain) or _KAIST_PREFIXES.get(plain[:3], _KAIST_PREFIXES.get(plain[:2]))
