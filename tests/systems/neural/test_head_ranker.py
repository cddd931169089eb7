from dataclasses import replace

import pytest
import torch

from korcoref.saved.archive import describe
from korcoref.systems.neural.layers.basic import MASKED
from korcoref.systems.neural.registry import build_network
from tests.support import analyse, load_config


def filled_in(text, **settings):
    """The heads that the rules link, for a network that links nothing itself."""
    description = describe(load_config("experiments/headptr_plus.jsonnet"))
    settings = {"sieve": "all", "fallback_passes": ["exact_string", "pronoun"], **settings}
    network = build_network(description.kind, description.settings | settings).eval()
    scores = network(analysis := analyse(text))
    nothing = torch.full_like(scores.antecedent, MASKED).index_fill(1, torch.tensor(0), 0)
    links = network.links_from(replace(scores, antecedent=nothing), analysis)
    return [analysis.forms[link.mention[1]] for link in links if link.antecedent]


@pytest.mark.parametrize(
    ("text", "wide", "narrow"),
    [
        ("김민수가 왔다. 김민수는 웃었다. 그는 갔다.", ["김민수", "그"], ["김민수", "그"]),
        ("서울은 크다. 서울에 비가 온다. 그곳은 멀다.", ["서울", "그곳"], []),
    ],
)
def test_a_narrow_fallback_links_people_alone(text, wide, narrow):
    assert filled_in(text, narrow_fallback=False) == wide
    assert filled_in(text, narrow_fallback=True) == narrow


def test_members_that_read_other_pairs_score_as_they_do_alone():
    description = describe(load_config("experiments/headptr_plus.jsonnet"))
    # With one start and few heads, every member keeps the same mentions.
    common = description.settings | {"max_starts": 1}
    changes = [{}, {}, {"sieve": None}, {"agreement": False}, {"max_antecedents": 2}]
    members = [common | change for change in changes]
    ensemble = build_network("head_ranker_ensemble", {"members": members}).eval()
    text = analyse("김민수가 서울에 왔다. 그는 회사에 갔다. 김민수는 그곳이 좋았다.")
    with torch.no_grad():
        together, alone = ensemble(text), [member(text) for member in ensemble.members]
    assert len(together.kept) > 3 and all(each.kept == together.kept for each in alone)
    mean = torch.stack([each.antecedent for each in alone]).mean(dim=0)
    assert torch.allclose(together.antecedent, mean, atol=1e-5)
