"""From text to an encoder's folder, in stages that each survive a kill."""

from __future__ import annotations

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import transformers

from korcoref.core.errors import InputError
from korcoref.core.storage import write_text
from korcoref.encoders.pretrained import INPUT_MODE_KEY, Pretrained
from korcoref.pretrain.examples import SentencePairs, write_ids
from korcoref.pretrain.presets import Preset
from korcoref.pretrain.sentences import read_shards, write_shards
from korcoref.pretrain.training import train, training_arguments
from korcoref.pretrain.vocabulary import learn_vocabulary

_HELD_OUT_EXAMPLES = 512


def pretrain(
    sources: Sequence[str], folder: Path, preset: Preset, seed: int, start: Pretrained | None
) -> dict[str, float] | None:
    """`start` is an encoder to train further. Under torchrun, only one process gets the losses."""
    work = folder / "unfinished"
    if (folder / "config.json").exists() and not work.exists():
        raise InputError("holds an encoder already; name another folder", str(folder))
    arguments = training_arguments(preset, seed, work)
    with arguments.main_process_first(local=False):
        _claim(work, [[_stamp(source) for source in sources], preset, seed, start and start.name])
        tokenizer = _prepare(sources, work, preset, start)
    transformers.set_seed(seed)
    model = start.masked_language_model() if start else _new_model(preset, tokenizer)
    length = min(preset.length, start.window if start else preset.length)
    sizes = {False: preset.steps * preset.batch_size, True: _HELD_OUT_EXAMPLES}
    examples, held_out = (
        SentencePairs(work, tokenizer, length, size, seed, is_held_out, pairs_sentences=not start)
        for is_held_out, size in sizes.items()
    )
    losses = train(model, tokenizer, arguments, examples, held_out)
    if not arguments.should_save:
        return None
    setattr(model.config, INPUT_MODE_KEY, start.input_mode if start else "morph_pos")
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    shutil.rmtree(work, ignore_errors=True)
    return losses


def _stamp(source: str) -> list[Any]:
    return [source, Path(source).stat().st_size if Path(source).is_file() else None]


def _claim(work: Path, request: list[Any]) -> None:
    path, wanted = work / "request.json", json.dumps(request)
    if path.exists() and path.read_text(encoding="utf-8") == wanted:
        return
    if any(work.glob("checkpoint-*")):
        raise InputError("is from other text or options; repeat those, or remove it", str(work))
    shutil.rmtree(work, ignore_errors=True)
    write_text(path, wanted)


def _prepare(sources: Sequence[str], work: Path, preset: Preset, start: Pretrained | None) -> Any:
    if not (work / "index").exists():
        inherited = start and start.full_tokenizer
        write_shards(sources, work, start.input_mode if start else "morph_pos")
        tokenizer = inherited or learn_vocabulary(read_shards(work), preset.vocabulary_size)
        tokenizer.save_pretrained(work / "tokenizer")
        write_ids(
            read_shards(work), start.tokenizer if start else tokenizer.backend_tokenizer, work
        )
    return transformers.AutoTokenizer.from_pretrained(work / "tokenizer")


def _new_model(preset: Preset, tokenizer: Any) -> Any:
    config = transformers.BertConfig(
        vocab_size=len(tokenizer),
        hidden_size=preset.width,
        num_hidden_layers=preset.layers,
        num_attention_heads=preset.heads,
        intermediate_size=4 * preset.width,
        max_position_embeddings=preset.length,
    )
    return transformers.BertForPreTraining(config)
