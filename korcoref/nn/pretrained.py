"""Finding a transformer and its tokenizer: on the hub, in a folder, or the built-in tiny one."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors

from korcoref.errors import InputError

DEFAULT_ENCODER = "google-bert/bert-base-multilingual-cased"
TINY_ENCODER = "tiny-random"
INPUT_MODE_KEY = "korcoref_input"


class Pretrained:
    """An encoder's files. Each part loads when first used, so a cached run reads no weights."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def config(self) -> Any:
        with self._explained():
            return transformers.AutoConfig.from_pretrained(self.name, trust_remote_code=False)

    @cached_property
    def tokenizer(self) -> Tokenizer:
        with self._explained():
            tokenizer: Tokenizer = transformers.AutoTokenizer.from_pretrained(
                self.name, trust_remote_code=False
            ).backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # "[SEP]" in a user's text is text.
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def identity(self) -> str:
        """Changes whenever the weights do."""
        if not self.is_folder:
            with self._explained():
                snapshot = Path(transformers.utils.cached_file(self.name, "config.json") or "")
            return f"{self.name}@{snapshot.parent.name}"
        digest = hashlib.sha256()
        for path in sorted(Path(self.name).iterdir()):
            if path.is_file():
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    @property
    def input_mode(self) -> str:
        return str(getattr(self.config, INPUT_MODE_KEY, "surface"))

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_dir()

    def transformer(self, depth: int) -> Any:
        """The lowest `depth` layers, in float32."""
        with self._explained(), torch.random.fork_rng(devices=[]):
            model = transformers.AutoModel.from_pretrained(
                self.name,
                config=self._config_of_depth(depth),
                dtype=torch.float32,
                trust_remote_code=False,
            )
        return _without_pooler(model)

    def save_description(self, folder: Path) -> None:
        """Write all but the weights, for `Described` to read."""
        self.config.save_pretrained(folder)
        self.tokenizer.save(str(folder / "tokenizer.json"))
        (folder / "identity.txt").write_text(self.identity, encoding="utf-8")

    def _config_of_depth(self, depth: int) -> Any:
        config = type(self.config).from_dict(self.config.to_dict())
        config.num_hidden_layers = depth
        return config

    @contextmanager
    def _explained(self) -> Iterator[None]:
        # Leaving out the upper layers would otherwise print a table of unused weights.
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()
        try:
            yield
        except (OSError, ValueError, AttributeError) as error:
            raise InputError(
                f"cannot load the encoder {self.name!r} ({str(error).splitlines()[0]}). Set "
                f"KORCOREF_ENCODER to a Hugging Face name such as {DEFAULT_ENCODER}, or to a "
                "folder with config.json, weights and a tokenizer; a name needs the network once"
            ) from None
        finally:
            transformers.logging.set_verbosity(verbosity)


class Described(Pretrained):
    """An encoder embedded in a trained model, whose weights arrive with that model's."""

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_file(str(Path(self.name) / "tokenizer.json"))
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def identity(self) -> str:
        return (Path(self.name) / "identity.txt").read_text(encoding="utf-8")

    def transformer(self, depth: int) -> Any:
        return _without_pooler(
            transformers.AutoModel.from_config(
                self._config_of_depth(depth), trust_remote_code=False
            )
        )


class TinyRandom(Pretrained):
    """A two-layer BERT over characters with fixed random weights: tests need no download."""

    @cached_property
    def config(self) -> Any:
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

    def transformer(self, depth: int) -> Any:
        with torch.random.fork_rng(devices=[]):
            model = _without_pooler(transformers.BertModel(self._config_of_depth(depth)))
        for name, weight in model.named_parameters():
            if weight.dim() > 1:
                # RandomState's stream is frozen across numpy releases; torch's is not.
                seed = int.from_bytes(hashlib.sha256(name.encode()).digest()[:4], "big")
                scale = 1.0 if "word_embeddings" in name else 0.1
                values = np.random.RandomState(seed).normal(0, scale, tuple(weight.shape))
                weight.data.copy_(torch.from_numpy(values))
        return model


def find_pretrained(name: str) -> Pretrained:
    return TinyRandom(name) if name == TINY_ENCODER else Pretrained(name)


def _without_pooler(model: Any) -> Any:
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model
