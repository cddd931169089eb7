import json
import logging
import sys
from contextlib import contextmanager
from pathlib import Path

import korcoref
from korcoref.analysis.analysis import Analyser
from korcoref.core import configs
from korcoref.corpora.named import from_markup

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
SEJONG = (
    "세종대왕은 조선시대 언어학자이며 4대 왕이다. "
    "그는 오늘날 한반도에서 널리 쓰이고 있는 훈민정음을 창제하였다."
)
NEURAL_CONFIGS = [
    "experiments/headptr.jsonnet",
    "experiments/headptr_plus.jsonnet",
    "baselines/e2e.jsonnet",
    "baselines/c2f_pairs.jsonnet",
]

marked = from_markup


def analyse(text, **options):
    return Analyser(**options)(from_markup(text))


def texts(document):
    return [[mention.text for mention in cluster] for cluster in document.clusters]


def spans(document):
    return [[mention.span for mention in cluster] for cluster in document.clusters]


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def write_lines(path, *values):
    path.write_text("".join(json.dumps(value) + "\n" for value in values), encoding="utf-8")
    return path


def load_config(name, **variables):
    return configs.evaluate(ROOT / name, {f"KORCOREF_{k.upper()}": v for k, v in variables.items()})


def config_on(tmp_path, documents, name=NEURAL_CONFIGS[0], **variables):
    korcoref.write(documents, tmp_path / "data.jsonl")
    config = load_config(name, **variables)
    config["train_data_path"] = config["validation_data_path"] = str(tmp_path / "data.jsonl")
    return config


def overfitting_config(tmp_path, documents, name):
    config = config_on(tmp_path, documents, name)
    config["trainer"]["num_epochs"] = 1
    config["data_loader"]["batches_per_epoch"] = 400
    config["model"]["network"]["rnn"] |= {"size": 24, "layers": 1}
    if name.startswith("baselines"):  # Pruning alone can lose a mention for good.
        config["model"]["network"]["mention_loss"] = 1.0
    return config


@contextmanager
def restoring_logging():
    """AllenNLP's training replaces the root logger's handlers and the exception hook."""
    root = logging.getLogger()
    handlers, level, hook = root.handlers[:], root.level, sys.excepthook
    try:
        yield
    finally:
        root.handlers[:], sys.excepthook = handlers, hook
        root.setLevel(level)


def train_in_process(config, folder):
    from korcoref.plugin.training import train

    with restoring_logging():
        return train(load_config(config) if isinstance(config, str) else config, folder, False)
