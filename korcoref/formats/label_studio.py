"""Label Studio's JSON: mentions are labelled regions, and relations join them."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from typing import Any

from korcoref.core.errors import InputError
from korcoref.core.values import Mention, Span
from korcoref.document import Document
from korcoref.formats.jsonl import rename_taken
from korcoref.formats.losses import MISPLACED, NOT_IN_TEXT, Losses
from korcoref.formats.offsets import refit
from korcoref.formats.records import Record, dump_record, expect, get

OPENING, CLOSING = "[\n", "]\n"
CONFIG = """<View>
  <Labels name="label" toName="text">
    <Label value="Mention" background="#3b82f6"/>
    <Label value="Predicate" background="#f59e0b"/>
  </Labels>
  <Text name="text" value="$text" granularity="symbol"/>
</View>
"""


def dump(document: Document, index: int = 0) -> str:
    regions: list[Record] = []

    def region(mention: Mention, label: str = "Mention") -> str:
        value = {"start": mention.start, "end": mention.end, "text": mention.text}
        place = {"id": f"r{len(regions)}", "from_name": "label", "to_name": "text"}
        regions.append(place | {"type": "labels", "value": value | {"labels": [label]}})
        return place["id"]

    links, names = list[tuple[str, str]](), dict[Span, str]()
    for cluster in document.clusters:
        chain = [region(mention) for mention in cluster]
        links += [(later, earlier) for earlier, later in pairwise(chain)]
        names |= zip((mention.span for mention in cluster), chain, strict=True)
    for subject in document.dropped_subjects:
        if subject.antecedent.span not in names:
            names[subject.antecedent.span] = region(subject.antecedent)
        links.append((region(subject.predicate, "Predicate"), names[subject.antecedent.span]))
    relations = [
        {"type": "relation", "from_id": source, "to_id": target, "direction": "right", "labels": []}
        for source, target in links
    ]
    task: Record = {"data": {"id": document.id, **document.extra, "text": document.text}}
    if document.subjects_annotated:
        task["meta"] = {"dropped_subjects": True}
    if document.annotated or document.subjects_annotated:
        task["predictions"] = [{"model_version": "korcoref", "result": regions + relations}]
    return "," * bool(index) + dump_record(task)


def parse(task: Record, default_id: str, text_key: str, losses: Losses) -> Document:
    data = get(task, "data", dict)
    name = next(str(n) for n in (data.get("id"), task.get("id"), default_id) if n is not None)
    extra = rename_taken({key: data[key] for key in data if key not in ("id", text_key)})
    document = Document(get(data, text_key, str), name, extra=extra)
    if (answer := _answer(task, losses)) is None:
        return document
    mentions, predicates, links = dict[str, Span](), dict[str, Span](), []
    for item in get(answer, "result", list, []):
        if (kind := get(item, "type", str)) == "relation":
            links.append((get(item, "from_id", str), get(item, "to_id", str)))
        elif kind == "labels":
            value = get(item, "value", dict)
            regions = predicates if "Predicate" in get(value, "labels", list, []) else mentions
            regions[get(item, "id", str, f"#{len(regions)}")] = _span(value, document.text)
        else:
            losses[f"result(s) of the type {kind[:40]!r} left out"] += 1
    subjects, neighbours = list[tuple[str, str]](), defaultdict[str, list[str]](list)
    for link in links:
        source, target = sorted(link, key=lambda end: end not in predicates)
        if source in predicates and target in mentions:
            subjects.append((source, target))
        elif source in mentions and target in mentions:
            neighbours[source].append(target)
            neighbours[target].append(source)
        else:
            losses[MISPLACED if source in predicates else "relation(s) to no region left out"] += 1
    losses[NOT_IN_TEXT] += len(predicates.keys() - dict(subjects))
    if predicates or (isinstance(meta := task.get("meta"), dict) and meta.get("dropped_subjects")):
        document = document.with_dropped_subjects((predicates[p], mentions[a]) for p, a in subjects)
    seen = {antecedent for _, antecedent in subjects if antecedent not in neighbours}
    groups = [_reach(region, neighbours, seen) for region in mentions if region not in seen]
    return document.with_clusters({mentions[region] for region in group} for group in groups)


def _answer(task: Record, losses: Losses) -> Any:
    """Only a file that was never in Label Studio is read for its predictions."""
    key = next((key for key in ("annotations", "completions") if key in task), "predictions")
    answers = [expect(answer, dict, "an annotation") for answer in get(task, key, list, [])]
    answers = [answer for answer in answers if not answer.get("was_cancelled")]
    if not answers:
        losses["task(s) without an annotation, read as unlabelled"] += key != "predictions"
        return None
    losses["further annotation(s) of one task left out"] += len(answers) - 1
    return max(
        reversed(answers), key=lambda a: (bool(a.get("ground_truth")), str(a.get("updated_at", "")))
    )


def _reach(start: str, neighbours: dict[str, list[str]], seen: set[str]) -> list[str]:
    group = [start]
    seen.add(start)
    for region in group:
        group += (found := set(neighbours[region]) - seen)
        seen |= found
    return group


def _span(value: Record, text: str) -> Span:
    """Offsets count code points. A region's `text`, which checks them, spells a break as \\n."""
    start, end, given = (
        get(value, "start", int),
        get(value, "end", int),
        get(value, "text", str, ""),
    )
    ((found,),) = refit(text, [[Mention(start, end, given)]])
    surface = text[found.start : found.end]
    spelt = ["".join(each.replace("\\n", " ").split()) for each in (found.text, surface)]
    if not 0 <= found.start < found.end <= len(text) or spelt[0] != spelt[1] or not surface.strip():
        is_wide = max(text[:end], default="") > "\uffff"
        advice = "offsets must count code points, not UTF-16 units"
        raise InputError(
            f"the region {given[:40]!r} is given as {start}..{end}, where the text is "
            f"{surface[:40]!r}; {advice if is_wide else 'was the text changed after labelling?'}"
        )
    # A selection by mouse often takes in a space.
    start = found.end - len(surface.lstrip())
    return start, start + len(surface.strip())
