import pytest

import korcoref
from korcoref.cli.main import main
from tests.support import ROOT
from tests.training.stories import stories


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    """A packaged head linker in the form of `general`, which links people and no places."""
    folder = tmp_path_factory.mktemp("base")
    korcoref.write(stories(0, 20), folder / "gold.jsonl")
    arguments = ["--student", ROOT / "experiments/general.jsonnet", "--gold", folder / "gold.jsonl"]
    arguments += ["--updates", 80, "--batch-morphemes", 120, "--learning-rate", 1e-2]
    assert main(["distill", *map(str, arguments), "-o", str(folder / "model")]) == 0
    return folder / "model"


@pytest.fixture
def interrupt(monkeypatch):
    """Makes every update leave a checkpoint, and presses Ctrl-C once, after `updates` of them."""
    import torch

    from korcoref.training import loop

    def arm(updates):
        steps, step = [], torch.optim.AdamW.step

        def counted(optimizer):
            steps.append(len(steps) != updates)
            if not steps[-1]:
                raise KeyboardInterrupt
            return step(optimizer)

        monkeypatch.setattr(loop, "_SECONDS_A_CHECKPOINT", -1)
        monkeypatch.setattr(torch.optim.AdamW, "step", counted)
        return steps

    return arm
