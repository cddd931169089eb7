"""The edits that AllenNLP 2.10.1 needs on current libraries, made in memory as it is imported."""

from __future__ import annotations

import re
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import CodeType

ALLENNLP_VERSION = "2.10.1"


def _optional(package: str) -> tuple[str, str]:
    """Turns each import from `package` into one that may fail, keeping the line numbers."""
    return (
        rf"(?m)^((?:import|from) {package}\b.*)$",
        rf'__import__("sys").modules["{__name__}"].import_optional("\1", globals())',
    )


_EDITS: dict[str, list[tuple[str, str]]] = {
    # The parser of a known command is built before plugins load, and ours replaces three.
    "commands": [
        (r"(?m)^    add_subcommands\(\)$", "    import korcoref.plugin; add_subcommands()")
    ],
    "common.plugins": [(r"DEFAULT_PLUGINS = \(", 'DEFAULT_PLUGINS = ("korcoref.plugin", ')],
    "common.push_to_hf": [_optional("huggingface_hub")],
    "data.image_loader": [_optional("torchvision")],
    "modules.vision.grid_embedder": [_optional("torchvision")],
    "modules.vision.region_detector": [_optional("torchvision")],
    "nn.parallel.fairscale_fsdp_accelerator": [_optional("fairscale")],
    "nn.checkpoint.fairscale_checkpoint_wrapper": [_optional("fairscale")],
    "models.archival": [(r"extractall\(tempdir\)", 'extractall(tempdir, filter="data")')],
    "training.optimizers": [
        (r"transformers\.AdamW", "torch.optim.AdamW"),
        (r"correct_bias=correct_bias,", ""),
    ],
    # A scheduler's state is more than tensors. Archives are still loaded as weights only.
    "training.checkpointer": [(r"load\(training_state_path,", r"\g<0> weights_only=False,")],
    "training.learning_rate_schedulers.pytorch_lr_schedulers": [(r"verbose=verbose,", "")],
    "data.data_loaders.multiprocess_data_loader": [(r"mp\.RLock\(\)", "ctx.RLock()")],
    "data.tokenizers.pretrained_transformer_tokenizer": [
        (r"\.encode_plus\(", "("),
        (r"(_name), add_special_tokens=(False|True),", r"\1,"),
    ],
    "data.token_indexers.pretrained_transformer_indexer": [
        (
            r"self\._tokenizer\.build_inputs_with_special_tokens\(segment\)",
            "[t.text_id for t in self._allennlp_tokenizer.single_sequence_start_tokens] + segment"
            " + [t.text_id for t in self._allennlp_tokenizer.single_sequence_end_tokens]",
        )
    ],
}


class _MendingLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Skips the bytecode cache both ways: nothing of AllenNLP changes on disk."""
        source = self.get_data(self.path).decode("utf-8")
        for pattern, replacement in _EDITS[fullname.removeprefix("allennlp.")]:
            source = re.sub(pattern, replacement, source)
        return compile(source, self.path, "exec", dont_inherit=True)


def find_mended(name: str, path: Sequence[str] | None) -> ModuleSpec | None:
    if name.removeprefix("allennlp.") not in _EDITS:
        return None
    spec = PathFinder.find_spec(name, path)
    if spec and spec.origin:
        spec.loader = _MendingLoader(name, spec.origin)
    return spec


def import_optional(statement: str, namespace: dict[str, object]) -> None:
    """Run an import; if it fails, bind its names to a class that says so when it is used."""
    try:
        exec(statement, namespace)
    except Exception as error:  # A torchvision built for another torch raises RuntimeError.
        message = f"this part of AllenNLP needs `{statement}`, which failed: {error}"

        class Unavailable:
            def __init__(self, *arguments: object, **keywords: object) -> None:
                raise ImportError(message)

        for name in statement.partition("import ")[2].split(","):
            namespace[name.split()[-1].split(".")[0]] = Unavailable
