"""Masked-language and next-sentence training, with the Trainer of transformers."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from korcoref.core.errors import InputError
from korcoref.pretrain.examples import SentencePairs
from korcoref.pretrain.presets import Preset

_REPORTS = 10
_MOST_STEPS_UNSAVED = 2000
_DEVICE_BATCH = 32


class _Trainer(transformers.Trainer):
    def compute_loss(self, model: Any, inputs: Any, return_outputs: bool = False, **_: Any) -> Any:
        if model.training:
            return model(**inputs).loss
        # Held-out loss is for masked tokens alone; without its label, BERT adds no other loss.
        logits = model(**{k: v for k, v in inputs.items() if "label" not in k})[0]
        loss = torch.nn.functional.cross_entropy(logits.flatten(0, 1), inputs["labels"].flatten())
        loss = loss.nan_to_num()  # A last small batch may have no masked token.
        return (loss, {"logits": logits}) if return_outputs else loss


def training_arguments(preset: Preset, seed: int, folder: Path) -> Any:
    processes, gpus = int(os.environ.get("LOCAL_WORLD_SIZE", 1)), torch.cuda.device_count()
    if 0 < gpus < processes:
        raise InputError(
            f"{processes} processes need a GPU each, and this machine has {gpus}; start fewer, "
            "or set CUDA_VISIBLE_DEVICES= to train on the CPU"
        )
    interval = min(max(preset.steps // _REPORTS, 1), _MOST_STEPS_UNSAVED)
    arguments = transformers.TrainingArguments(
        str(folder),
        max_steps=preset.steps,
        learning_rate=preset.learning_rate,
        warmup_steps=min(preset.steps // 10, 10_000),
        weight_decay=0.01,
        seed=seed,
        use_cpu=not torch.cuda.is_available(),
        train_sampling_strategy="sequential",  # The examples are random draws already.
        dataloader_pin_memory=False,
        remove_unused_columns=False,
        label_names=["labels"],
        prediction_loss_only=True,
        per_device_eval_batch_size=_DEVICE_BATCH,
        **{f"{action}_strategy": "steps" for action in ("eval", "save", "logging")},
        **{f"{action}_steps": interval for action in ("eval", "save", "logging")},
        save_total_limit=2,
        report_to=[],
    )
    share = max(preset.batch_size // arguments.world_size, 1)
    arguments.per_device_train_batch_size = min(share, _DEVICE_BATCH)
    arguments.gradient_accumulation_steps = max(share // _DEVICE_BATCH, 1)
    return arguments


def train(
    model: Any, tokenizer: Any, arguments: Any, examples: SentencePairs, held_out: SentencePairs
) -> dict[str, float]:
    """Returns the held-out loss, and that of guessing by frequency, in nats a masked token."""
    mask = transformers.DataCollatorForLanguageModeling(tokenizer, mlm_probability=0.15)
    fixed = _masked_once(held_out, mask, tokenizer.mask_token_id)

    def collate(batch: list[dict[str, Any]]) -> Any:
        return (transformers.default_data_collator if "labels" in batch[0] else mask)(batch)

    trainer = _Trainer(model, arguments, collate, examples, fixed)
    trainer.model_accepts_loss_kwargs = False
    # The trainer's state is written last, so a checkpoint that has it is whole.
    whole = Path(arguments.output_dir).glob("checkpoint-*/trainer_state.json")
    last = max((p.parent for p in whole), key=lambda p: int(p.name.split("-")[1]), default=None)
    with redirect_stdout(sys.stderr):
        if len(examples):
            trainer.train(resume_from_checkpoint=last and str(last))
        loss = trainer.evaluate()["eval_loss"]
    counts = examples.frequencies(len(tokenizer)) + 1
    labels = np.concatenate([example["labels"].numpy() for example in fixed])
    unigram = -np.log(counts / counts.sum())[labels[labels >= 0]].mean()
    return {"held_out_loss": round(loss, 3), "unigram_loss": round(float(unigram), 3)}


def _masked_once(examples: SentencePairs, mask: Callable[..., Any], mask_id: int) -> list[Any]:
    """Only tokens that became [MASK] count: those left as they were would flatter the model."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        batch = mask([examples[number] for number in range(len(examples))])
    batch["labels"][batch["input_ids"] != mask_id] = -100
    return [{key: value[n] for key, value in batch.items()} for n in range(len(examples))]
