"""Encoders that are not ordinary Hugging Face folders, and choosing among them by name."""

from __future__ import annotations

import hashlib
import json
import re
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
import torch
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors

from korcoref.core.errors import InputError
from korcoref.encoders.hub import PINNED
from korcoref.encoders.pretrained import INPUT_MODE_KEY, Pretrained, without_pooler

TINY_ENCODER = "tiny-random"
_WHOLE_MORPHEME = re.compile(r".+/[A-Z]{2,3}_")


class Pinned(Pretrained):
    """A commit whose files are known to say all that transformers would make of them."""

    @cached_property
    def config(self) -> Any:
        with self._explained():
            return SimpleNamespace(**json.loads((self.folder / "config.json").read_bytes()))

    def _read_tokenizer(self) -> Tokenizer:
        with self._explained():
            return Tokenizer.from_file(str(self.folder / "tokenizer.json"))


class Described(Pretrained):
    """An encoder embedded in a trained model, whose weights arrive with that model's."""

    def _read_tokenizer(self) -> Tokenizer:
        return Tokenizer.from_file(str(self.folder / "tokenizer.json"))

    @cached_property
    def identity(self) -> str:
        return (Path(self.name) / "identity.txt").read_text(encoding="utf-8")

    def transformer(self, depth: int) -> Any:
        import transformers

        config = self._config_of_depth(depth)
        return without_pooler(transformers.AutoModel.from_config(config, trust_remote_code=False))


class TinyRandom(Pretrained):
    """A two-layer BERT over characters with fixed random weights: tests need no download."""

    def _library_config(self) -> Any:
        import transformers

        return transformers.BertConfig(
            vocab_size=self.tokenizer.get_vocab_size(),
            hidden_size=32,
            num_hidden_layers=2,
            num_attention_heads=2,
            intermediate_size=64,
            max_position_embeddings=128,
        )

    @cached_property
    def tokenizer(self) -> Tokenizer:
        characters = map(chr, [*range(0x21, 0x7F), *range(0xAC00, 0xD7A4)])
        entries = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *characters]
        tokenizer = Tokenizer(models.WordLevel({e: i for i, e in enumerate(entries)}, "[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r"\S"), "removed", invert=True)
        tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
        return tokenizer

    @cached_property
    def identity(self) -> str:
        return TINY_ENCODER

    @cached_property
    def revision(self) -> None:
        return None

    def weights_file(self) -> None:
        return None

    def save_copy(self, copy: Path) -> None:
        """It has no files."""

    def transformer(self, depth: int) -> Any:
        import transformers

        with torch.random.fork_rng(devices=[]):
            model = without_pooler(transformers.BertModel(self._config_of_depth(depth)))
        for name, weight in model.named_parameters():
            if weight.dim() > 1:
                # RandomState's stream is frozen across numpy releases; torch's is not.
                seed = int.from_bytes(hashlib.sha256(name.encode()).digest()[:4], "big")
                scale = 1.0 if "word_embeddings" in name else 0.1
                values = np.random.RandomState(seed).normal(0, scale, tuple(weight.shape))
                weight.data.copy_(torch.from_numpy(values))
        return model


class KorBert(Pretrained):
    """BERT weights beside a vocabulary in ETRI's style, where `_` ends a morpheme: 세종/NNP_."""

    def __init__(self, name: str, entries: list[str]) -> None:
        super().__init__(name)
        self._ids = {entry: number for number, entry in enumerate(entries)}
        if missing := {"[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"} - self._ids.keys():
            raise InputError(f"the vocabulary lacks {', '.join(sorted(missing))}", name)

    def _library_config(self) -> Any:
        import transformers

        paths = [Path(self.name, name) for name in ("bert_config.json", "config.json")]
        with self._explained():
            config = transformers.BertConfig.from_json_file(paths[paths[1].exists()])
        setattr(config, INPUT_MODE_KEY, "morph_pos")
        return config

    @cached_property
    def full_tokenizer(self) -> Any:
        """Adds the `_`, then takes the longest entry at each place, as KorBERT does."""
        import transformers

        model = models.WordPiece(self._ids, unk_token="[UNK]", continuing_subword_prefix="")
        tokenizer = Tokenizer(model)
        tokenizer.normalizer = normalizers.Replace(Regex(r"(?<=\S)(?!\S)"), "_")
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer.post_processor = processors.BertProcessing(
            ("[SEP]", self._ids["[SEP]"]), ("[CLS]", self._ids["[CLS]"])
        )
        roles = {f"{r}_token": f"[{r.upper()}]" for r in ("pad", "unk", "cls", "sep", "mask")}
        return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **roles)


def find_pretrained(name: str, revision: str | None = None, copy: Path | None = None) -> Pretrained:
    """`copy` is where a saved model may hold the encoder's files itself."""
    if name == TINY_ENCODER:
        return TinyRandom(name)
    if copy and any(copy.glob("*.json")):  # A copy of a folder, not of a commit.
        name = str(copy)
    if entries := _korbert_entries(Path(name)):
        return KorBert(name, entries)
    if name in PINNED and revision in (None, PINNED[name]) and not Path(name).is_dir():
        return Pinned(name, PINNED[name], copy)
    return Pretrained(name, revision, copy)


def _korbert_entries(folder: Path) -> list[str]:
    if not folder.is_dir() or (folder / "tokenizer.json").exists():
        return []
    for path in sorted(folder.glob("vocab*")):
        lines = path.read_text("utf-8-sig", "replace").rstrip("\n").split("\n")
        # ETRI's file starts with its settings, and has a count after each entry.
        entries = [x.split("\t")[0] for x in lines if not x.startswith(("n_iters=", "max_length="))]
        if 10 * sum(bool(_WHOLE_MORPHEME.fullmatch(entry)) for entry in entries) > len(entries):
            return entries
    return []
