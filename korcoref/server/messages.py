"""What `POST /resolve` takes and gives. The OpenAPI description is built from these."""

from __future__ import annotations

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from korcoref.document.rewriting.options import KINDS

Fraction = Annotated[float, Field(ge=0, le=1)]
Span = Annotated[list[int], Field(min_length=2, max_length=2)]

_FOR_REWRITING = {"subjects", "quotations", "kinds", "annotate", "rewrite_threshold"}


class _Message(BaseModel):
    # A misspelt option must not be ignored.
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class _AboutText(_Message):
    id: str | int | None = None
    """Given back with the answer."""
    protect: list[Span] | None = None
    """`[start, end]` spans that rewriting leaves alone."""
    speakers: list[tuple[int, int, str]] | None = None
    """`[start, end, name]` turns."""
    mentions: list[Span] | None = None
    """`[start, end]` spans. Only these are clustered."""


class Text(_AboutText):
    """One text of a batch."""

    text: str

    @property
    def span_count(self) -> int:
        return sum(len(spans or ()) for spans in (self.protect, self.speakers, self.mentions))


class Question(_AboutText):
    """Either `text` or `texts`. Each rewriting option implies `resolve`."""

    text: str | None = Field(None, examples=["김민수 대표가 왔다. 그는 웃었다."])
    texts: list[Text] | None = None
    """A batch. A plain string may stand for a text. The answer is a list in the same order."""
    offsets: Literal["codepoints", "utf16"] = "codepoints"
    """The unit of every offset, in and out. `utf16` suits Java, JavaScript and C#."""
    threshold: Fraction | None = None
    """Leave out links with less confidence. By default, the server's own."""
    representatives: bool = False
    """Add the best name of each cluster."""
    resolve: bool = False
    """Add the rewritten text."""
    subjects: bool = False
    """Put dropped subjects back."""
    quotations: bool = False
    """Rewrite inside direct quotations too."""
    kinds: list[Literal[*KINDS]] | None = None  # type: ignore[valid-type]
    """The kinds of mention to rewrite."""
    annotate: bool = False
    """Put the name in brackets after a mention, and replace nothing."""
    rewrite_threshold: Fraction | None = None
    """Rewrite only links with this much confidence."""

    @field_validator("texts", mode="before", json_schema_input_type=list[str | Text] | None)
    @classmethod
    def _wrap_strings(cls, texts: Any) -> Any:
        if not isinstance(texts, list):
            return texts
        return [{"text": each} if isinstance(each, str) else each for each in texts]

    @model_validator(mode="after")
    def _is_one_or_many(self) -> Self:
        if (self.text is None) == (self.texts is None):
            raise ValueError("give either `text` or `texts`")
        given = [key for key in _AboutText.model_fields if getattr(self, key) is not None]
        if given and self.texts is not None:
            raise ValueError(f"`{given[0]}` belongs to one text; put it in an entry of `texts`")
        return self

    @property
    def batch(self) -> list[Text]:
        if self.texts is not None:
            return self.texts
        return [Text(**{key: getattr(self, key) for key in Text.model_fields})]

    @property
    def rewrites(self) -> bool:
        options = self.model_dump(include=_FOR_REWRITING, exclude_defaults=True)
        return self.resolve or bool(options) or any(text.protect for text in self.batch)


class Mention(_Message):
    start: int
    end: int
    text: str
    head: Span | None = None
    antecedent: Span | None = None
    """The mention that this one was linked to."""
    confidence: float | None = None
    """A network's probability for that link."""
    reason: str | None = None
    """The rule that made that link."""


class DroppedSubject(_Message):
    predicate: Mention
    antecedent: Mention
    confidence: float | None = None


class Answer(_Message):
    """A document, as a line of `jsonl` holds it."""

    id: str | int
    text: str
    clusters: list[list[Mention]]
    dropped_subjects: list[DroppedSubject] = []
    representatives: list[str] = []
    """A name for each cluster, if asked for."""
    resolved: str | None = None
    """The rewritten text, if asked for."""
    replacements: list[list[int]] = []
    """For each, its start and end in `resolved`, then its start and end in `text`."""
    korcoref_layers: dict[str, list[list[int | str]]] = {}
    """The speakers that were given."""


class Refusal(_Message):
    detail: str
    """The cause, in one line."""
