"""AllenNLP's commands, with a default folder, Korean in and out, and one-line errors."""

import argparse
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import wraps
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from allennlp.commands import evaluate, predict, train
from allennlp.commands.subcommand import Subcommand
from allennlp.common.checks import ConfigurationError

from korcoref.core.configs import entries, jsonnet_error
from korcoref.core.errors import InputError, require_positive
from korcoref.corpora.sources import load_documents
from korcoref.encoders.precisions import PRECISIONS
from korcoref.formats import jsonl
from korcoref.formats.writing import open_output
from korcoref.plugin.predictor import CorefPredictor
from korcoref.predict.batches import Job
from korcoref.saved.archive import read_weights, unpacked

Command = Callable[[argparse.Namespace], None]


def _explained(command: Command) -> Command:
    @wraps(command)
    def run(args: argparse.Namespace) -> None:
        try:
            command(args)
        except (InputError, ConfigurationError, FileNotFoundError, RuntimeError) as error:
            is_jsonnet = str(error).startswith(("RUNTIME ERROR", "STATIC ERROR"))
            if os.environ.get("ALLENNLP_DEBUG") or (
                isinstance(error, RuntimeError) and not is_jsonnet
            ):
                raise
            _report(jsonnet_error(error) if isinstance(error, RuntimeError) else error)
            raise SystemExit(2) from None

    return run


def _report(error: Exception) -> None:
    print("error:", " ".join(str(error).split()), file=sys.stderr)


@Subcommand.register("train", exist_ok=True)
class Train(train.Train):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = super().add_subparser(parser)
        folder = next(action for action in subparser._actions if action.dest == "serialization_dir")
        folder.required = False
        folder.help = f"{folder.help} (default = runs/<config name>, numbered if taken)"
        subparser.set_defaults(func=_train)
        return subparser


@Subcommand.register("evaluate", exist_ok=True)
class Evaluate(evaluate.Evaluate):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = super().add_subparser(parser)
        subparser.set_defaults(func=_evaluate)
        return subparser


@Subcommand.register("predict", exist_ok=True)
class Predict(predict.Predict):
    def add_subparser(self, parser: Any) -> argparse.ArgumentParser:
        subparser: argparse.ArgumentParser = super().add_subparser(parser)
        subparser.add_argument(
            "--precision", choices=PRECISIONS, default="float32", help="of a korcoref encoder"
        )
        subparser.set_defaults(func=_predict, batch_size=None)
        return subparser


def default_folder(config: str, reuse: bool) -> Path:
    """The first of runs/NAME, runs/NAME-2, ... that is free or, to `reuse`, the last taken."""
    name = Path(config).stem

    def numbered() -> Iterator[Path]:
        return (Path("runs", name if n == 1 else f"{name}-{n}") for n in count(1))

    taken = list(takewhile(Path.exists, numbered()))
    return taken[-1] if reuse and taken else next(p for p in numbered() if not p.exists())


@_explained
def _train(args: argparse.Namespace) -> None:
    folder = Path(
        args.serialization_dir or default_folder(args.param_path, args.recover or args.force)
    )
    args.serialization_dir, is_new = str(folder), not folder.exists()
    try:
        train.train_model_from_args(args)
    except (InputError, ConfigurationError):
        if is_new and not any(folder.glob("*.th")):
            shutil.rmtree(folder, ignore_errors=True)  # Or the corrected command would be refused.
        raise
    if not args.dry_run:
        print(f"The model is in {folder / 'model.tar.gz'}", file=sys.stderr)


@_explained
def _evaluate(args: argparse.Namespace) -> None:
    _check_archive(args)
    metrics = evaluate.evaluate_from_args(args)
    sys.stdout.write(jsonl.dump_record(metrics))


@_explained
def _predict(args: argparse.Namespace) -> None:
    _check_archive(args)
    predictor = predict._get_predictor(args)
    if not isinstance(predictor, CorefPredictor):
        args.batch_size = 1 if args.batch_size is None else args.batch_size
        predict._predict(args)
        return
    if args.batch_size is not None:
        require_positive(batch_size=args.batch_size)
    predictor.use_precision(args.precision)
    job = Job(args.archive_file, batch_size=args.batch_size).reading([args.input_file])
    errors: list[InputError] = []
    with ExitStack() as stack:
        output = args.output_file and stack.enter_context(open_output(args.output_file))
        documents = load_documents(args.input_file, on_error=errors.append)
        for result in job.run(predictor.resolver, documents):
            if isinstance(result, InputError):
                errors.append(result.at(args.input_file))
                continue
            line = jsonl.dump(result).encode()
            if output:
                output.write(line)
            if not args.silent:
                sys.stdout.buffer.write(b"prediction:  " + line)
                sys.stdout.buffer.flush()
    for problem in errors:
        _report(problem)
    if errors:
        raise SystemExit(2)


def _check_archive(args: argparse.Namespace) -> None:
    """AllenNLP would import and call any dotted name that an archive gives as a `type`."""
    if Path(args.archive_file).is_file():
        with unpacked(Path(args.archive_file)) as (folder, config):
            read_weights(folder)
            for name in _types(config):
                if "." in name and not name.startswith(
                    tuple(f"{p}." for p in args.include_package)
                ):
                    raise InputError(
                        f"refused: it would run {name}; if you trust that, pass --include-package"
                    )


def _types(config: dict[str, Any]) -> list[str]:
    keys = ("type", "model", "_reader", "_loader", "vocabulary", "regularizer")
    return [
        value for key, value in entries(config) if isinstance(value, str) and key.endswith(keys)
    ]
