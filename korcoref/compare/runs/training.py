"""Training the network of a run, from its last checkpoint if it has one."""

from __future__ import annotations

import copy
import json
import shutil
from contextlib import AbstractContextManager, nullcontext
from typing import Any
from zipfile import is_zipfile

from korcoref.compare.runs.costs import Clock, timed
from korcoref.compare.runs.progress import dev_curve, measuring_pace, pace
from korcoref.compare.runs.records import RunRecord, example_document
from korcoref.compare.runs.run import Run
from korcoref.core.storage import write_text
from korcoref.formats.writing import write
from korcoref.plugin.training import gpu_usage, train
from korcoref.predict.resolver import Resolver
from korcoref.saved.archive import ARCHIVE_NAME, describe

_TIMED_DOCUMENTS = 10


def train_run(run: Run, clock: Clock) -> tuple[Resolver, AbstractContextManager[Any], RunRecord]:
    """The trained model, a context in which it reuses encoder output, and its costs and curve."""
    resumes = _prepare_folder(run)
    config, started = _config(run), clock()
    with measuring_pace(run.folder, clock):
        model = train(config, run.folder, recover=resumes)
    curve = dev_curve(run.folder, run.config["trainer"].get("num_epochs", 0))
    cost = {
        "parameters": sum(p.numel() for p in model.parameters() if p.requires_grad),
        "training_seconds": None if resumes else round(clock() - started, 1),
        "updates": curve["updates"][-1] if curve else None,
        "seconds_per_update": pace(run.folder).get("seconds_per_update"),
        **gpu_usage(model, run.folder),
    }
    resolver = Resolver(describe(run.config).analyser, model.link)
    network = getattr(model, "network", None)
    results = {"cost": cost | _speed(run, resolver, clock), "curves": [curve] if curve else []}
    return resolver, network.caching() if network else nullcontext(), results


def _prepare_folder(run: Run) -> bool:
    """Whether it holds a checkpoint of this very run. Another run's files are removed."""
    stamp = run.folder.with_name(f"{run.name}.fingerprint")
    if not stamp.is_file() or stamp.read_text(encoding="utf-8") != run.fingerprint:
        shutil.rmtree(run.folder, ignore_errors=True)
    write_text(stamp, run.fingerprint)
    for weights in run.folder.glob("model_state_*.th"):
        checkpoint = (weights, weights.with_name(weights.name.replace("model", "training")))
        if not all(map(is_zipfile, checkpoint)):  # The run was killed as it wrote these.
            for path in checkpoint:
                path.unlink(missing_ok=True)
    return any(run.folder.glob("training_state_*.th"))


def _config(run: Run) -> dict[str, Any]:
    """With the paths that only this machine knows: of the members, and of a fold's documents."""
    config = copy.deepcopy(run.config)
    if run.members:
        config["trainer"]["members"] = [str(m.folder / ARCHIVE_NAME) for m in run.members]
    if run.corpus.folds:
        # Wherever it stands: as a path, in a list of them, or as a key of the reader's sources.
        text = json.dumps(config)
        for split in ("train", "dev"):
            path = run.folder.with_name(f"{run.name}.{split}.jsonl")
            write(run.corpus.documents(split), path)
            text = text.replace(json.dumps(f"{run.corpus.source}:{split}"), json.dumps(str(path)))
        config = json.loads(text)
    return config


def _speed(run: Run, resolver: Resolver, clock: Clock) -> dict[str, float]:
    """From text to clusters, with no cached encoder output, on documents of median length."""
    documents = sorted(run.corpus.documents("test"), key=lambda d: len(d.text))
    middle = documents[max(0, (len(documents) - _TIMED_DOCUMENTS) // 2) :][:_TIMED_DOCUMENTS]
    resolver(example_document())  # Loads the encoder.
    return timed(clock, resolver, middle)[1]
