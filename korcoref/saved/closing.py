"""What closes a saved model: the inventories and the encoder commits that it was trained with.

Both become part of its settings, so a later word list or a moved branch does not shift it.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from korcoref.core.errors import InputError
from korcoref.core.storage import write_text
from korcoref.saved import version_1
from korcoref.systems.sieve.features import INVENTORIES

if TYPE_CHECKING:
    from korcoref.systems.neural.network import Network

# AllenNLP archives this folder whatever the config says, and reads no hidden file of it.
RECORD = Path("vocabulary", ".trained-with.json")


@dataclass(frozen=True)
class TrainedWith:
    """By default today's inventories, and no commit."""

    inventories: Mapping[str, Any] = field(default_factory=INVENTORIES._asdict)
    revisions: Mapping[str, str] = field(default_factory=dict)
    """By the encoder's name."""

    @classmethod
    def of(cls, network: Network[Any]) -> TrainedWith:
        revisions = {e.settings.name: e.source.revision for e in network.encoders()}
        inventories = network.settings.inputs.inventories._asdict()
        return cls(inventories, {name: commit for name, commit in revisions.items() if commit})

    @classmethod
    def version_1(cls) -> TrainedWith:
        """Such files hold no inventories, and were all trained with the same."""
        return cls(version_1.INVENTORIES)

    @classmethod
    def read(cls, folder: Path) -> TrainedWith:
        try:
            return cls(**json.loads((folder / RECORD).read_bytes()))
        except (OSError, ValueError, TypeError):
            raise InputError(f"its {RECORD} is missing or damaged") from None

    def write(self, folder: Path) -> None:
        write_text(folder / RECORD, json.dumps(asdict(self)))

    def close(self, settings: Any) -> Any:
        """A network's or an ensemble's settings, with all of this that they do not state."""
        if not isinstance(settings, dict):
            return settings  # Parsing them says what is wrong.
        closed = dict(settings)
        if isinstance(members := settings.get("members"), list):
            closed["members"] = [self.close(member) for member in members]
        elif isinstance(inputs := settings.get("inputs", {}), dict):
            closed["inputs"] = {"inventories": self.inventories} | inputs
        encoder = settings.get("encoder")
        if isinstance(encoder, dict) and (commit := self.revisions.get(str(encoder.get("name")))):
            closed["encoder"] = encoder | {"revision": commit}
        return closed
