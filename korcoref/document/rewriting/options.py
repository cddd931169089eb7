"""What a caller may choose about rewriting."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from korcoref.core.errors import require_choice, require_fraction
from korcoref.core.values import Mention, Span

KINDS = ("pronoun", "speaker", "demonstrative", "short_name", "noun", "reflexive")
"""The kinds of mention that can be rewritten: 그, 나, 이 회사, 김 대표, 회사 and 자신."""
DEFAULT_KINDS = KINDS[:4]
DEFAULT_THRESHOLD = 0.62
"""Chosen for `general` on dev, by scripts/rewriting_threshold.py."""
_SURE = 0.8  # On dev, four in ten changes of a noun are wrong below this, and one in ten above.
_SURE_FOR_ONE_WORD = 0.9  # 그림 says no more than 그 책 did, so there is little to gain by a risk.


@dataclass(frozen=True)
class Options:
    """The arguments of `Document.resolved`."""

    subjects: bool = False
    quotations: bool = False
    protect: Iterable[Span] = ()
    kinds: Collection[str] | None = None
    annotate: bool = False
    threshold: float | None = None

    def __post_init__(self) -> None:
        require_fraction(threshold=self.least_confidence)
        for kind in self.chosen_kinds:
            require_choice("a kind of mention", kind, KINDS)

    @property
    def least_confidence(self) -> float:
        return DEFAULT_THRESHOLD if self.threshold is None else self.threshold

    @property
    def chosen_kinds(self) -> Collection[str]:
        if isinstance(self.kinds, str):
            return (self.kinds,)
        return DEFAULT_KINDS if self.kinds is None else self.kinds

    def trusts(self, confidence: float | None, by_rule: bool = False) -> bool:
        """A rule's confidence is nominal, so only a caller's own threshold is held against it."""
        if confidence is None or (by_rule and self.threshold is None):
            return True
        return confidence >= self.least_confidence

    def is_sure(self, mention: Mention, name: Mention) -> bool:
        """Enough for the riskiest replacements. A caller's own threshold is the only one."""
        least = _SURE if " " in name.text else _SURE_FOR_ONE_WORD
        return self.threshold is not None or (mention.confidence or 1) >= least
