"""The head ranker's settings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from korcoref.core.settings import Share, Size
from korcoref.systems.neural.layers.antecedents import ScorerSettings
from korcoref.systems.neural.network import NetworkSettings
from korcoref.systems.steps import DifferentPeople, Fallback, JoinTitles, PassName, Step


class HeadRankerSettings(NetworkSettings):
    scorer: ScorerSettings
    mention_size: Size
    max_starts: Size
    heads_per_morpheme: Share
    max_antecedents: Size
    head_rnn: bool = False
    """A second RNN over the kept heads, through which each sees the mentions round it."""
    forms: bool = False
    """An embedding of each morpheme's own form."""
    agreement: bool = True
    """Features of number, gender, animacy and speakers."""
    sieve: Literal["all", "people"] | None = None
    """The kind of mention of a sieve whose decisions are features."""
    learn_names: bool = False
    """Whether the training data's named entities are also targets of mention detection."""

    # These three came before `steps`. Where one is given, it overrides its part of the list.
    fallback_passes: tuple[PassName, ...] | None = None
    narrow_fallback: bool | None = None
    name_rules: bool | None = None

    def listed_steps(self) -> Sequence[Step]:
        older = {"passes": self.fallback_passes, "narrow": self.narrow_fallback}
        changes = {key: value for key, value in older.items() if value is not None}
        if "steps" in self.model_fields_set and not changes and self.name_rules is None:
            return self.steps
        listed = next((s for s in self.steps if isinstance(s, Fallback)), Fallback(passes=()))
        steps = [listed.model_copy(update=changes | {"mentions": self.sieve})] if self.sieve else []
        has_names = JoinTitles() in self.steps if self.name_rules is None else self.name_rules
        return [DifferentPeople(), *steps, JoinTitles()] if has_names else steps
