"""An encoder's files from the Hugging Face hub. Once they are cached, no network is used."""

from __future__ import annotations

import json
from collections.abc import Iterable
from http import HTTPStatus
from pathlib import Path

PINNED = {
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "FacebookAI/xlm-roberta-large": "c23d21b0620b635a76227c604d44e43a9f0ee389",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
"""Never change one: a saved model that names no commit was trained on these."""

_TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json")
_VOCABULARIES = (
    *("vocab.txt", "vocab.json", "merges.txt"),
    *("sentencepiece.bpe.model", "spiece.model", "spm.model", "tokenizer.model"),
)
_WEIGHTS = ("model.safetensors", "model.safetensors.index.json", "pytorch_model.bin")


def snapshot(name: str, revision: str | None) -> Path:
    """A folder, named after its commit, with the config, tokenizer and weights. A branch stays at
    the commit that is cached for it."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        _require_answer(name, revision)
        config = hf_hub_download(name, "config.json", revision=revision)
    folder = Path(config).parent
    if not _is_whole(folder):
        _require_answer(name, folder.name)
        _fetch(name, folder, _TOKENIZER_SETTINGS)
        if not _fetch(name, folder, ["tokenizer.json"]):
            _fetch(name, folder, _VOCABULARIES)
        if not any(_fetch(name, folder, [file]) for file in _WEIGHTS):
            raise OSError(f"it has none of {', '.join(_WEIGHTS)}")
        _fetch(name, folder, _weight_files(folder))
    return folder


def needed_files(folder: Path) -> list[Path]:
    """Those of a snapshot that loading reads. Other programs may have cached more there."""
    names = ["config.json", "tokenizer.json", *_TOKENIZER_SETTINGS, *_VOCABULARIES]
    return [folder / name for name in names + _weight_files(folder) if (folder / name).exists()]


def _require_answer(name: str, revision: str | None) -> None:
    """A download would try a hub that does not answer again and again, for minutes."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(name, "config.json", revision=revision)
    get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)


def _is_whole(folder: Path) -> bool:
    weights = _weight_files(folder)
    has_tokenizer = any((folder / file).exists() for file in ("tokenizer.json", *_VOCABULARIES))
    return has_tokenizer and bool(weights) and all((folder / file).exists() for file in weights)


def _weight_files(folder: Path) -> list[str]:
    files = [file for file in _WEIGHTS if (folder / file).exists()][:1]
    if files and files[0].endswith(".json"):
        files += sorted(set(json.loads((folder / files[0]).read_bytes())["weight_map"].values()))
    return files


def _fetch(name: str, folder: Path, files: Iterable[str]) -> bool:
    """Whether the repository has any of these."""
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    found = False
    for file in files:
        try:
            found = bool(hf_hub_download(name, file, revision=folder.name))
        except EntryNotFoundError as error:
            # A mirror's 404 lacks the hub's own header, and so arrives as another error's cause.
            answer = getattr(error, "response", getattr(error.__cause__, "response", None))
            if answer is None or answer.status_code != HTTPStatus.NOT_FOUND:
                raise
    return found
