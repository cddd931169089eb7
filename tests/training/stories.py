"""Texts so regular that a tiny network learns them in a few dozen updates."""

from dataclasses import replace
from itertools import islice, product

from korcoref import Document
from tests.support import marked

PEOPLE = ("김민수", "박영희", "이철수", "최지민", "정하늘", "강도윤")
PLACES = ("학교", "시장", "공원", "병원", "도서관", "서점", "식당")


def stories(start, stop, links_places=False):
    """A person, a pronoun and a dropped subject. The place is labelled only on request."""
    documents = []
    for place, person in islice(product(PLACES, PEOPLE), start, stop):
        there, here = (f"[{place}]b", "[그곳]b") if links_places else (place, "그곳")
        document = marked(f"[{person}]a는 {there}에 갔다. [그]a는 {here}에서 쉬었다. 곧 웃었다.")
        end = len(document.text) - 1
        subject = (end - 3, end), document.clusters[0][1].span
        documents.append(replace(document.with_dropped_subjects([subject]), id=place + person))
    return documents


def raw(documents):
    return [Document(document.text, document.id) for document in documents]
