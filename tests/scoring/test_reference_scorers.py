import json

import pytest

from korcoref import read, score


@pytest.mark.parametrize(("folder", "count"), [("conll", 40), ("corefud", 28)])
def test_every_value_of_the_reference_scorer(data, folder, count):
    folder = data / "scorer" / folder
    cases = [json.loads(line) for line in (folder / "expected.jsonl").read_text().splitlines()]
    assert len(cases) == count
    for case in cases:
        key, response = case.pop("key"), case.pop("response")
        options = case.pop("match", "exact"), case.pop("singletons", "keep")
        found = score(read(folder / key), read(folder / response), *options)
        for metric, values in case.items():
            assert found[metric] == pytest.approx(values, abs=1e-4), (response, options, metric)
