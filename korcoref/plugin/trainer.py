"""A trainer for models that have nothing to learn: the sieve, and an ensemble of trained ones."""

from pathlib import Path
from typing import Any

import torch
from allennlp.data import DataLoader
from allennlp.models import Model
from allennlp.training import Trainer
from allennlp.training.util import evaluate

from korcoref.core.errors import InputError
from korcoref.saved.archive import describe, read_weights, unpacked
from korcoref.saved.loading import load_weights
from korcoref.systems.neural.registry import parse_settings


@Trainer.register("korcoref_assemble")
class Assembler(Trainer):
    """Copies the weights of the `members` archives into an ensemble, and scores the model."""

    def __init__(
        self,
        serialization_dir: str,
        model: Model,
        validation_data_loader: DataLoader | None = None,
        members: list[str] | None = None,
    ) -> None:
        super().__init__(serialization_dir, cuda_device=-1)
        self._model = model
        self._validation = validation_data_loader
        self._members = members or []
        self._weights = Path(serialization_dir, "best.th")

    def train(self) -> dict[str, Any]:
        if self._members:
            self._load_members(self._model.get_submodule("network.members"))
        torch.save(self._model.state_dict(), self._weights)
        metrics = evaluate(self._model, self._validation) if self._validation else {}
        return {f"best_validation_{name}": value for name, value in metrics.items()}

    def get_best_weights_path(self) -> str:
        return str(self._weights)

    def _load_members(self, networks: Any) -> None:
        if len(networks) != len(self._members):
            raise InputError(f"trainer.members must name {len(networks)} archives, one a member")
        for network, path in zip(networks, map(Path, self._members), strict=True):
            if not path.exists():
                raise InputError(
                    "is missing; train that member first, or set trainer.members", str(path)
                )
            with unpacked(path) as (folder, config):
                member = describe(config, folder)
                trained = parse_settings(member.kind, member.settings)[0]
                if trained.inputs.inventories != network.settings.inputs.inventories:
                    raise InputError(
                        "was trained with other tags, labels or rules than this ensemble has; give "
                        "both one model.format_version, or train the member again"
                    )
                load_weights(network, read_weights(folder))
