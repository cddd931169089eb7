"""What bad input raises."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, argument or config value is unusable. The message names the place and the cause."""

    def __init__(self, cause: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line

    def __str__(self) -> str:
        line = None if self.line is None else f"line {self.line}"
        place = ", ".join(part for part in (self.file, line) if part)
        return f"{place}: {self.cause}" if place else self.cause

    def at(self, file: str | None = None, line: int | None = None) -> InputError:
        """This error, with whichever parts of its place were still unknown."""
        return InputError(self.cause, self.file or file, self.line or line)


class UnusableDocumentError(InputError):
    """One document lacks what a model needs. The others of its batch may still be good."""


@contextmanager
def located(file: str | None = None, line: int | None = None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error.at(file, line) from None


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} is {value!r}; use one of: {', '.join(choices)}")


def require_positive(**values: float) -> None:
    for name, value in values.items():
        if not value > 0:
            raise InputError(f"{name} is {value!r}; use a number above 0")


def require_fraction(**values: float) -> None:
    for name, value in values.items():
        if not 0 <= value <= 1:
            raise InputError(f"{name} is {value!r}; use a number from 0 to 1")
