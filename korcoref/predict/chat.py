"""The last message of a chat, rewritten so that it can be understood without the others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Protocol

from korcoref.core.errors import InputError
from korcoref.core.values import Span
from korcoref.document import Document
from korcoref.document.kinds import pointer_kind
from korcoref.document.rewriting import Options, Resolved
from korcoref.document.rewriting.edits import Plan
from korcoref.document.rewriting.writing import write

RECENT_MESSAGES = 12
RECENT_CHARACTERS = 2000
_EDGE = 400
# The models learned from chats with labels like these. Other roles are background, with none.
_LABELS = {"user": "고객: ", "human": "고객: "} | dict.fromkeys(
    ("assistant", "ai", "model"), "상담원: "
)


class Resolves(Protocol):
    def __call__(self, text: str, /) -> Document: ...


def last_turn(
    resolve: Resolves,
    messages: Iterable[Mapping[str, Any]],
    *,
    subjects: bool = True,
    threshold: float | None = None,
) -> Resolved:
    """Offsets of the result refer to the last message's text."""
    options = Options(subjects=subjects, threshold=threshold)
    if isinstance(messages, str | Mapping):
        raise InputError("messages must be a list, each with a role and content")
    *earlier, (label, last) = _recent(messages if isinstance(messages, Sequence) else [*messages])
    text, labels = "", []
    for opening, content in (*earlier, (label, last)):
        labels.append((len(text), len(text) + len(opening)))
        text += f"{opening}{content}\n"
    span = labels[-1][1], len(text) - 1
    return write(Plan(_without_speakers(resolve(text), labels), options, span), span)


def _recent(messages: Sequence[Mapping[str, Any]]) -> list[tuple[str, str]]:
    """Labels and texts: the last message whole, and as much before it as there is room for."""
    if not messages:
        raise InputError("there are no messages")
    latest_first = _turns(messages)
    turns, room = [next(latest_first)], RECENT_CHARACTERS
    for label, content in latest_first:
        if len(content) > 2 * _EDGE:
            # A long answer names its topic at its start, and the next message follows its end.
            content = f"{content[:_EDGE].rpartition(' ')[0]}\n{content[-_EDGE:].partition(' ')[2]}"
        if (room := room - len(content)) < 0:
            break
        if content.strip():
            turns.append((label, content))
    return turns[::-1]


def _turns(messages: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for number in reversed(range(len(messages))[-RECENT_MESSAGES:]):
        message = messages[number]
        if not isinstance(message, Mapping) or not isinstance(message.get("role"), str):
            raise InputError(f"message {number + 1} must be a mapping with a role and content")
        # Only a call of a tool has no content; elsewhere the key is misspelled.
        content = message.get("content", "" if "tool_calls" in message else message) or ""
        if isinstance(content, list | tuple):
            parts = (part.get("text") if isinstance(part, Mapping) else part for part in content)
            content = "\n".join(part for part in parts if isinstance(part, str))
        if not isinstance(content, str):
            raise InputError(
                f"message {number + 1} needs content that is a text or a list of parts"
            )
        yield _LABELS.get(message["role"].lower(), ""), content


def _without_speakers(document: Document, labels: Sequence[Span]) -> Document:
    """Without the two who talk: their labels are ours, and 나 and 너 stand alone as they are."""
    speakers = {
        mention.span
        for mention in (*document.mentions, *(s.antecedent for s in document.dropped_subjects))
        if pointer_kind(mention.text) == "speaker"
        or any(mention.start < end and start < mention.end for start, end in labels)
    }
    others = []
    for cluster in document.clusters:
        if speakers.isdisjoint(spans := [mention.span for mention in cluster]):
            others.append(cluster)
        else:
            speakers.update(spans)
    subjects = (s for s in document.dropped_subjects if s.antecedent.span not in speakers)
    return document.with_clusters(others).with_dropped_subjects(subjects)
