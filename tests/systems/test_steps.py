import pytest
import torch

from korcoref import Document, InputError, Link
from korcoref.systems.interface import apply_links
from korcoref.systems.neural.layers.antecedents import Ranking
from korcoref.systems.neural.layers.basic import MASKED
from korcoref.systems.neural.registry import build_network, parse_settings
from korcoref.systems.sieve.features import INVENTORIES
from korcoref.systems.steps import Context, DifferentPeople, Fallback, JoinTitles, run_steps
from tests.support import analyse, load_config, texts


def stepped(text, steps, links, choices=None):
    links = run_steps(steps, links, Context(text, INVENTORIES.passes, choices))
    return apply_links(Document(text.raw), text, links, singletons=True)


def test_a_mention_kept_from_another_person_takes_its_next_choice():
    text = analyse("김민수 대표가 왔다. 박영희 대표가 왔다. 김민수 대표는 웃었다.")
    people = [(head - 1, head) for head in text.heads if text.forms[head] == "대표"]
    scores = torch.full((3, 4), MASKED)
    scores[:, 0], scores[1, 1], scores[2, 1:3] = 0, -9, torch.tensor([1.0, 5])
    ranking = Ranking(people, scores)
    assert ["박영희 대표", "김민수 대표"] in texts(stepped(text, [], ranking.links()))
    found = stepped(text, [DifferentPeople()], ranking.links(), ranking)
    assert texts(found) == [["김민수 대표", "김민수 대표"]]
    assert found.clusters[0][1].confidence == 0.731  # Of 1 against the dummy's 0.
    without_choices = stepped(text, [DifferentPeople()], ranking.links())
    assert texts(without_choices) == [["김민수 대표"]]


def test_a_title_joins_its_name_and_leaves_no_singleton_inside():
    text = analyse("김민수 대표가 왔다. 그는 웃었다.")
    he = (text.forms.index("그"),) * 2
    links = [Link((0, 0), None), Link(he, (1, 1))]
    assert texts(stepped(text, [JoinTitles()], links)) == [["김민수 대표", "그"]]


def test_the_fallback_fills_in_and_keeps_dropped_subjects():
    text = analyse("민수가 왔다. 그는 웃었다. 집에 갔다.")
    went = Link((len(text) - 4, len(text) - 2), (0, 0), is_dropped_subject=True)
    found = stepped(text, [DifferentPeople(), Fallback(passes=("pronoun",)), JoinTitles()], [went])
    assert texts(found) == [["민수", "그"]] and found.clusters[0][1].reason == "pronoun"
    assert [each.antecedent.text for each in found.dropped_subjects] == ["민수"]


@pytest.mark.parametrize("name", ["experiments/headptr.jsonnet", "baselines/e2e.jsonnet"])
def test_any_network_runs_the_steps_that_it_lists(name, monkeypatch):
    model = load_config(name)["model"]
    steps = [{"type": "fallback", "passes": ["pronoun"]}, "join_titles"]
    network = build_network(model["type"], model["network"] | {"steps": steps})
    monkeypatch.setattr(network, "decode", lambda scores, text: [])
    links = network.link(analyse("민수가 왔다. 그는 웃었다."))
    assert [link.reason for link in links if link.antecedent] == ["pronoun"]


def listed(config, **changes):
    network = load_config(config)["model"]["network"]
    network = network.get("members", [network])[0]
    return list(parse_settings("head_ranker", network | changes)[0].listed_steps())


def test_the_older_keys_override_their_part_of_the_list():
    plus, wiki = "experiments/headptr_plus.jsonnet", "experiments/variants/wiki.jsonnet"
    passes = ["exact_string", "name_and_title", "abbreviation", "pronoun", "speaker"]
    assert listed(wiki) == listed(
        plus, name_rules=True, narrow_fallback=True, fallback_passes=passes
    )
    assert listed(wiki, name_rules=False) == listed(wiki)[1:2]
    assert listed(plus, fallback_passes=[]) == [Fallback(passes=())]
    assert listed(plus, sieve=None, fallback_passes=[]) == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"steps": ["titles"]}, "'join_titles'"),
        ({"steps": [{"type": "fallback", "passes": ["he"]}]}, "the pass is 'he'; use one of"),
        ({"fallback_passes": ["he"]}, "fallback_passes.0: the pass is 'he'"),
    ],
)
def test_a_wrong_name_is_answered_with_the_right_ones(changes, message):
    with pytest.raises(InputError, match=message):
        listed("experiments/headptr_plus.jsonnet", **changes)
