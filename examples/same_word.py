"""A rule system: words that are alike but for their particles refer to one entity.

korcoref predict --include-package examples.same_word --model same_word input.txt
"""

import re
from collections import defaultdict

import korcoref

BEFORE_A_PARTICLE = re.compile(r"\b\w{2,}?(?=(?:[은는이가을를의와과에]|에게|에서)\b)")


@korcoref.register("same_word")
def same_word(document: korcoref.Document) -> korcoref.Document:
    places = defaultdict(list)
    for word in BEFORE_A_PARTICLE.finditer(document.text):
        places[word[0]].append(word.span())
    return document.with_clusters(spans for spans in places.values() if len(spans) > 1)
