"""The spaCy component `korcoref`. spaCy finds it through an entry point."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from korcoref.predict import DEFAULT_MODEL

try:
    from spacy.language import Language
    from spacy.tokens import Doc
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("the component needs spaCy: pip install spacy") from error

if TYPE_CHECKING:
    from korcoref.predict.resolver import Resolver

_SPAN_GROUP = "coref_clusters_"
_EXTENSIONS = ("coref_clusters", "coref_dropped_subjects", "coref_resolved")


@dataclass(frozen=True)
class Component:
    resolver: "Resolver"

    def __post_init__(self) -> None:
        for extension in _EXTENSIONS:
            if not Doc.has_extension(extension):
                Doc.set_extension(extension, default=None)

    def __reduce__(self) -> tuple[type, tuple["Resolver"]]:
        return Component, (self.resolver,)  # A new process must add the extensions too.

    def __call__(self, doc: Doc) -> Doc:
        document = self.resolver(doc.text)
        doc._.coref_clusters = [[m.span for m in cluster] for cluster in document.clusters]
        doc._.coref_dropped_subjects = [
            (subject.predicate.span, subject.antecedent.span)
            for subject in document.dropped_subjects
        ]
        doc._.coref_resolved = document.resolved().text
        for stale in [key for key in doc.spans if key.startswith(_SPAN_GROUP)]:
            del doc.spans[stale]
        for number, cluster in enumerate(doc._.coref_clusters, 1):
            spans = (doc.char_span(*span, alignment_mode="expand") for span in cluster)
            doc.spans[f"{_SPAN_GROUP}{number}"] = [span for span in spans if span]
        return doc


def make_component(
    nlp: Language,
    name: str,
    model: str,
    threshold: float,
    singletons: bool = False,
    aliases: dict[str, list[str]] | None = None,
) -> Component:
    # spaCy imports this module for every pipeline, so the rest of korcoref waits until here.
    from korcoref.predict.resolver import load

    return Component(load(model, threshold=threshold, singletons=singletons, aliases=aliases))


Language.factory(
    "korcoref", default_config={"model": DEFAULT_MODEL, "threshold": 0.0}, func=make_component
)
