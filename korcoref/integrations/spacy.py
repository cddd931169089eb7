"""The spaCy component `korcoref`. spaCy finds it through an entry point."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

_SPAN_GROUP = "coref_clusters_"


def make_component(nlp: Language, name: str, model: str, threshold: float) -> Callable[[Doc], Doc]:
    # spaCy imports this module for every pipeline, so the rest of korcoref waits until here.
    from korcoref.predict.resolver import load

    resolver = load(model, threshold=threshold)
    for extension in ("coref_clusters", "coref_resolved"):
        if not Doc.has_extension(extension):
            Doc.set_extension(extension, default=None)

    def component(doc: Doc) -> Doc:
        document = resolver(doc.text)
        doc._.coref_clusters = [[m.span for m in cluster] for cluster in document.clusters]
        doc._.coref_resolved = document.resolved().text
        for stale in [key for key in doc.spans if key.startswith(_SPAN_GROUP)]:
            del doc.spans[stale]
        for number, cluster in enumerate(doc._.coref_clusters, 1):
            spans = (doc.char_span(*span, alignment_mode="expand") for span in cluster)
            doc.spans[f"{_SPAN_GROUP}{number}"] = [span for span in spans if span]
        return doc

    return component


Language.factory(
    "korcoref", default_config={"model": "wiki", "threshold": 0.0}, func=make_component
)
