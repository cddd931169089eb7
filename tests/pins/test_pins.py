"""What the ready models answer. After a change that is meant to alter that, run this file."""

import json
import sys
from pathlib import Path

import pytest

import korcoref

FOLDER = Path(__file__).parent
TEXTS = json.loads((FOLDER / "texts.json").read_bytes())
MODELS = sorted(path.stem for path in FOLDER.glob("*.jsonl"))


def answers(model):
    """In float32: int8 tips a close decision one way on one CPU, and the other way on another."""
    return [
        [[f"{m.text}@{m.start}" for m in cluster] for cluster in document.clusters]
        for document in korcoref.load(model, precision="float32").stream(TEXTS)
    ]


@pytest.mark.parametrize("model", MODELS)
def test_the_answers_are_the_pinned_ones(model):
    pinned = (FOLDER / f"{model}.jsonl").read_text(encoding="utf-8").splitlines()
    assert answers(model) == [json.loads(line) for line in pinned]


if __name__ == "__main__":
    for name in sys.argv[1:] or MODELS:
        lines = (json.dumps(answer, ensure_ascii=False) + "\n" for answer in answers(name))
        (FOLDER / f"{name}.jsonl").write_text("".join(lines), encoding="utf-8")
