"""What users hold, and what they ask of a result."""

from korcoref.document.document import Cluster, Document

__all__ = ["Cluster", "Document"]
