"""A transformer and its tokenizer, from the hub or a folder."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import torch
import transformers
from tokenizers import Tokenizer

from korcoref.core.errors import InputError

DEFAULT_ENCODER = "google-bert/bert-base-multilingual-cased"
INPUT_MODE_KEY = "korcoref_input"


class Pretrained:
    """An encoder's files. Each part loads when first used, so a cached run reads no weights."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name, self._wanted = name, revision

    @cached_property
    def revision(self) -> str | None:
        """The commit in use. None for a folder."""
        if self.is_folder:
            return None
        with self._explained():
            path = transformers.utils.cached_file(self.name, "config.json", revision=self._wanted)
        return Path(path or "").parent.name

    @cached_property
    def config(self) -> Any:
        with self._explained():
            return transformers.AutoConfig.from_pretrained(
                self.name, revision=self.revision, trust_remote_code=False
            )

    @cached_property
    def full_tokenizer(self) -> Any:
        with self._explained():
            return transformers.AutoTokenizer.from_pretrained(
                self.name, revision=self.revision, trust_remote_code=False
            )

    @cached_property
    def tokenizer(self) -> Tokenizer:
        tokenizer: Tokenizer = self.full_tokenizer.backend_tokenizer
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
        for path in sorted(Path(self.name).iterdir()):
            if path.is_file():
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
        try:
            found = transformers.utils.cached_file(
                self.name, "model.safetensors", revision=self.revision
            )
        except OSError:
            return None
        return Path(found) if found else None

    def transformer(self, depth: int) -> Any:
        """The lowest `depth` layers, in float32."""
        with self._explained(), torch.random.fork_rng(devices=[]):
            model = transformers.AutoModel.from_pretrained(
                self.name,
                config=self._config_of_depth(depth),
                dtype=torch.float32,
                revision=self.revision,
                trust_remote_code=False,
            )
        return without_pooler(model)

    def masked_language_model(self) -> Any:
        with self._explained():
            return transformers.AutoModelForMaskedLM.from_pretrained(
                self.name,
                config=self.config,
                dtype=torch.float32,
                revision=self.revision,
                trust_remote_code=False,
            )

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
        hook = transformers.logging.set_tqdm_hook(_without_loading_bar)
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
            transformers.logging.set_tqdm_hook(hook)


def _without_loading_bar(factory: Any, arguments: Any, keywords: dict[str, Any]) -> Any:
    """Downloads keep their bars, which come from the hub's client."""
    return factory(*arguments, **keywords | {"disable": True})


def without_pooler(model: Any) -> Any:
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model
