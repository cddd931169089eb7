"""The base of every network's settings: checked when read, and saved as they were given."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from korcoref.core.errors import InputError

Size = Annotated[int, Field(gt=0)]
Weight = Annotated[float, Field(ge=0)]
Dropout = Annotated[float, Field(ge=0, lt=1)]
Share = Annotated[float, Field(gt=0, le=1)]
NO_KEY = "~"
"""Starts the tag of a union's member, which is no key of the config."""


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    @classmethod
    def parse(cls, values: Mapping[str, Any], place: str = "model.network") -> Self:
        try:
            return cls.model_validate(values)
        except ValidationError as error:
            problem = error.errors()[0]
            key = ".".join(
                x for x in map(str, (place, *problem["loc"])) if not x.startswith(NO_KEY)
            )
            if problem["type"] == "extra_forbidden":
                raise InputError(f"{key} is not a setting; see docs/configuration.md") from None
            if problem["type"] == "missing":
                raise InputError(f"{key} is missing from the config") from None
            if problem["type"] == "value_error":
                raise InputError(f"{key}: {problem['ctx']['error']}") from None
            raise InputError(f"{key} is {problem['input']!r}: {problem['msg']}") from None
