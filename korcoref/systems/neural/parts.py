"""A layer that a config chooses by the name under which AllenNLP has registered it."""

from __future__ import annotations

import re
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Discriminator, Tag, model_validator

from korcoref.core.configs import entries
from korcoref.core.errors import InputError
from korcoref.core.settings import NO_KEY, Settings

_PYTHON_NAME = re.compile(r"[^\W\d]\w*(\.\w+)+")


class Part(Settings):
    """Its other keys are the arguments of the registered class."""

    model_config = ConfigDict(extra="allow")
    type: str

    @model_validator(mode="after")
    def _names_no_code(self) -> Self:
        """Loading a saved model builds its parts, and AllenNLP would import any dotted name."""
        for key, value in entries(self.model_dump()):
            is_dotted = isinstance(value, str) and _PYTHON_NAME.fullmatch(value)
            if (is_dotted and not key.endswith(("_file", "_name"))) or key == "trust_remote_code":
                raise InputError(f"{key} is {value!r}, which would run code; use a registered name")
        return self

    def build(self, role: str, *arguments: Any) -> Any:
        """`role` is a class of plugin/parts.py, since only the plugin may import AllenNLP."""
        if not find_spec("allennlp"):
            raise InputError(f"the part {self.type!r} needs AllenNLP; run `korcoref setup`")
        return getattr(import_module("korcoref.plugin.parts"), role)(self.model_dump(), *arguments)


def _form(value: Any) -> str:
    is_part = isinstance(value, Part) or (isinstance(value, dict) and "type" in value)
    return NO_KEY + ("part" if is_part else "ours")


# For `Annotated[Annotated[X, OURS] | ByName, EITHER]`, which reports the errors of one form alone.
OURS, EITHER = Tag(NO_KEY + "ours"), Discriminator(_form)
ByName = Annotated[Part, Tag(NO_KEY + "part")]
