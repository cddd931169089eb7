"""A transformer and its tokenizer, from the hub or a folder."""

from __future__ import annotations

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from korcoref.core.errors import InputError
from korcoref.encoders import hub
from korcoref.encoders.pieces import INPUT_MODE_KEY

DEFAULT_ENCODER = "google-bert/bert-base-multilingual-cased"


class Pretrained:
    """An encoder's files. Each part loads when first used, so a cached run reads no weights.

    `copy` is where a saved model may hold these files itself.
    """

    advice = (
        f"Name an encoder on Hugging Face, such as {DEFAULT_ENCODER}, which needs the network "
        "once, or a folder with config.json, weights and a tokenizer. Set KORCOREF_ENCODER to "
        "choose a config's encoder"
    )

    def __init__(self, name: str, revision: str | None = None, copy: Path | None = None) -> None:
        self.name, self._wanted, self._copy = name, revision, copy

    @cached_property
    def folder(self) -> Path:
        if self.is_folder:
            return Path(self.name)
        if self._copy and (copied := sorted(self._copy.glob("*/config.json"))):
            return copied[0].parent
        with self._explained():
            if Path(self.name).is_absolute() or self.name.startswith("."):
                raise OSError("there is no such folder")
            return hub.snapshot(self.name, self._wanted)

    @cached_property
    def revision(self) -> str | None:
        """The commit in use. None for a folder."""
        return None if self.is_folder else self.folder.name

    @cached_property
    def config(self) -> Any:
        return self._library_config()

    @cached_property
    def full_tokenizer(self) -> Any:
        return self._load("AutoTokenizer")

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer = self._read_tokenizer()
        tokenizer.no_truncation()
        tokenizer.no_padding()
        # "[SEP]" in a user's text is text.
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def identity(self) -> str:
        """Changes whenever the weights do."""
        if not self.is_folder:
            return f"{self.name}@{self.revision}"
        digest = hashlib.sha256()
        for path in self._files():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    @property
    def input_mode(self) -> str:
        return str(getattr(self.config, INPUT_MODE_KEY, "surface"))

    @property
    def window(self) -> int:
        """The most subtokens that it reads at once. RoBERTa has two positions that none uses."""
        positions = getattr(self.config, "max_position_embeddings", 512)
        return int(positions - 2 * ("roberta" in self.config.model_type))

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_dir()

    def weights_file(self) -> Path | None:
        """Its weights, if they are one safetensors file."""
        path = self.folder / "model.safetensors"
        return path if path.exists() else None

    def transformer(self, depth: int) -> Any:
        """The lowest `depth` layers, in float32."""
        config = self._config_of_depth(depth)
        with torch.random.fork_rng(devices=[]):
            return without_pooler(self._load("AutoModel", config=config, dtype=torch.float32))

    def masked_language_model(self) -> Any:
        config = self._library_config()
        return self._load("AutoModelForMaskedLM", config=config, dtype=torch.float32)

    def save_description(self, folder: Path) -> None:
        """Write all but the weights, for `Described` to read."""
        self._library_config().save_pretrained(folder)
        self.tokenizer.save(str(folder / "tokenizer.json"))
        (folder / "identity.txt").write_text(self.identity, encoding="utf-8")

    def save_copy(self, copy: Path) -> None:
        target = copy / (self.revision or "")
        target.mkdir(parents=True, exist_ok=True)
        for path in self._files():
            shutil.copyfile(path, target / path.name)

    def _files(self) -> list[Path]:
        if self.is_folder:
            return sorted(path for path in self.folder.iterdir() if path.is_file())
        return hub.needed_files(self.folder)

    def _library_config(self) -> Any:
        return self._load("AutoConfig")

    def _read_tokenizer(self) -> Tokenizer:
        return self.full_tokenizer.backend_tokenizer

    def _config_of_depth(self, depth: int) -> Any:
        config = self._library_config()
        config.num_hidden_layers = depth
        return config

    def _load(self, auto_class: str, **options: Any) -> Any:
        import transformers  # It takes seconds, and a pinned encoder on a CPU does without it.

        folder = self.folder
        # Leaving out the upper layers would otherwise print a table of unused weights.
        verbosity = transformers.logging.get_verbosity()
        transformers.logging.set_verbosity_error()
        hook = transformers.logging.set_tqdm_hook(_without_loading_bar)
        try:
            with self._explained():
                loader = getattr(transformers, auto_class)
                return loader.from_pretrained(folder, trust_remote_code=False, **options)
        finally:
            transformers.logging.set_verbosity(verbosity)
            transformers.logging.set_tqdm_hook(hook)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # HTTP clients, tokenizers and safetensors each have their own.
            cause = str(error).partition("\n")[0] or type(error).__name__
            raise InputError(
                f"cannot load the encoder {self.name!r} ({cause}). {self.advice}"
            ) from None


def _without_loading_bar(factory: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
    return factory(*arguments, **keywords | {"disable": True})


def without_pooler(model: Any) -> Any:
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model
