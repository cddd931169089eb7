"""One small document in each layout that is only read."""

import json

TEXTS = ["민수가 왔다.", "난 그를 봤다."]
CLUSTERS = [["민수", "그"]]

NIKL = {
    "id": "file",
    "document": [
        {
            "id": "d",
            "sentence": [{"id": "d.1", "form": TEXTS[0]}, {"id": "d.2", "form": TEXTS[1]}],
            "CR": [
                {
                    "mention": [
                        {"form": "민수", "sentence_id": "d.1", "begin": 0, "end": 2, "NE_id": 1},
                        {"form": "그", "sentence_id": "d.2", "begin": 2, "end": 3},
                    ]
                }
            ],
        }
    ],
}


def _etri_sentence(number, text, morphemes, labels):
    return {
        "id": number,
        "text": text,
        "morp": [
            {"id": n, "lemma": lemma, "type": tag, "position": position}
            for n, (lemma, tag, position) in enumerate(morphemes)
        ],
        "word": [{"id": n, "text": word} for n, word in enumerate(text.split())],
        "NE": [{"begin": 0, "end": 0, "type": "PS_NAME"}] if number == 0 else [],
        "dependency": [
            {"id": n, "head": len(labels) - 1 if label != "VP" else -1, "label": label}
            for n, label in enumerate(labels)
        ],
    }


ETRI = {
    "sentence": [
        _etri_sentence(
            0,
            TEXTS[0],
            [
                ("민수", "NNP", 0),
                ("가", "JKS", 6),
                ("오", "VV", 10),
                ("았", "EP", 10),
                ("다", "EF", 13),
                (".", "SF", 16),
            ],
            ["NP_SBJ", "VP"],
        ),
        _etri_sentence(
            1,
            " " + TEXTS[1],
            [
                ("나", "NP", 18),
                ("ㄴ", "JX", 18),
                ("그", "NP", 22),
                ("를", "JKO", 25),
                ("보", "VV", 29),
                ("았", "EP", 29),
                ("다", "EF", 32),
                (".", "SF", 35),
            ],
            ["NP_SBJ", "NP_OBJ", "VP"],
        ),
    ],
    "entity": [
        {
            "mention": [
                {"sent_id": 0, "text": "민수", "start_eid": 0, "end_eid": 0},
                {"sent_id": 1, "text": "그", "start_eid": 1, "end_eid": 1},
            ]
        }
    ],
}

CONLL = """#begin document (d); part 000
d\t0\t0\t민수\t(0)
d\t0\t1\t가\t-
d\t0\t2\t(1)\t-

d\t0\t0\t그\t(0)
d\t0\t1\t는\t-

#end document
"""

CONLLU = """# newdoc id = d
# global.Entity = eid-etype-head-other
# sent_id = 1
# text = 민수가 왔다.
1\t민수가\t민수+가\tPROPN\tnq+jcs\t_\t2\tnsubj\t_\tEntity=(e1-person-1)|Note=kept
2\t왔다\t오+ㅆ+다\tVERB\tpvg+ep+ef\t_\t0\troot\t_\tSpaceAfter=No
3\t.\t.\tPUNCT\tsf\t_\t2\tpunct\t_\tSpacesAfter=\\n

# sent_id = 2
# text = 그를 봤다
0.1\t_\t_\t_\t_\t_\t_\t_\t2:nsubj\tEntity=(e2--1)
1\t그를\t그+를\tPRON\tnpp+jco\t_\t2\tobj\t_\tEntity=(e1-person-1)
2\t봤다\t보+ㅆ+다\tVERB\tpvg+ep+ef\t_\t0\troot\t_\t_

"""

JSONL = {"id": "d", "text": " ".join(TEXTS), "clusters": [[[0, 2], [10, 11]]]}
JSONLINES = {
    "doc_key": "d",
    "sentences": [
        ["민수/NNP", "가/JKS", "오/VV", "았/EP", "다/EF"],
        ["그/NP", "는/JX", "가/VV", "ㄴ다/EF"],
    ],
    "clusters": [[[5, 5], [0, 0]]],
}


def as_line(value):
    return json.dumps(value, ensure_ascii=False) + "\n"


FILES = {
    "jsonl": as_line(JSONL),
    "jsonlines": as_line(JSONLINES),
    "conll": CONLL,
    "conllu": CONLLU,
    "nikl": json.dumps(NIKL, ensure_ascii=False, indent=2) + "\n",
    "etri": json.dumps({"return_object": ETRI}, ensure_ascii=False, indent=2) + "\n",
}
