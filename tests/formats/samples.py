"""One small document in each layout."""

import json
from functools import cache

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


def _place(form, sentence, begin, **more):
    return {"form": form, "sentence_id": sentence, "begin": begin, "end": begin + len(form)} | more


_SAW, _NOBODY = _place("봤다", "d.2", 5), _place("누군가", "-1", -1) | {"end": -1}
_SENTENCES = NIKL["document"][0]["sentence"]
# Each has 민수 as the subject of 봤다, a dropped object, and a subject from outside the text.
NIKL_2020 = {
    "id": "d",
    "sentence": _SENTENCES,
    "ZA": [
        {
            "predicate": _SAW,
            "antecedent": [
                _place("그", "d.2", 2, type="object"),
                _place("민수", "d.1", 0, type="subject"),
            ],
        },
        {"predicate": _place("왔다", "d.1", 4), "antecedent": [_NOBODY | {"type": "subject"}]},
    ],
}


def nikl_2025(antecedent, nobody=None):
    def zero(predicate, **antecedents):
        found = antecedents.items()
        ellipses = [{"restored": {"form": "x", "type": t}, "antecedent": a} for t, a in found]
        return [{"predicate": predicate, "ellipsis": ellipses}]

    came = zero({"form": "왔다", "begin": 4, "end": 6}, subject=nobody)
    saw = zero({"form": "봤다", "begin": 5, "end": 7}, object=None, subject=antecedent)
    return {"id": "d", "sentence": [_SENTENCES[0] | {"ZA": came}, _SENTENCES[1] | {"ZA": saw}]}


MINSU = _place("민수", "d.1", 0)
NIKL_ZEROS = {"document": [NIKL_2020, nikl_2025(MINSU)]}
ETRI_ZEROS = {
    "sentence": [
        ETRI["sentence"][0]
        | {"ZA": [{"id": 0, "verb_wid": 1, "ant_sid": -1, "ant_wid": -1, "type": "s"}]},
        ETRI["sentence"][1]
        | {"ZA": [{"verb_wid": 2, "ant_sid": 0, "ant_wid": 0, "type": kind} for kind in "so"]},
    ]
}


def region(name, start, end, text, label="Mention"):
    value = {"start": start, "end": end, "text": text, "labels": [label]}
    return {"id": name, "from_name": "label", "to_name": "text", "type": "labels", "value": value}


def relation(source, target):
    return {"from_id": source, "to_id": target, "type": "relation", "direction": "right"}


REGIONS = [region("a", 0, 2, "민수"), region("b", 10, 11, "그"), relation("b", "a")]
TASK = {"id": 5, "data": {"text": " ".join(TEXTS)}, "annotations": [{"result": REGIONS}]}
CSV = '번호,본문,날짜\n007,"김민수가 왔다, 그는 웃었다.",2024-01-02\n'
CSV += "008,,\n009,그는 갔다.,01/02/2024\n"


@cache
def _validator():
    from udtools import Validator

    return Validator(lang="ko", check_coref=True, output=None)


def ud_errors(path):
    state = _validator().validate_files([str(path)])
    return [str(incident) for incident in state.error_tracker if incident.is_error()]


def as_line(value):
    return json.dumps(value, ensure_ascii=False) + "\n"


FILES = {
    "jsonl": as_line(JSONL),
    "jsonlines": as_line(JSONLINES),
    "label-studio": as_line([TASK]),
    "conll": CONLL,
    "conllu": CONLLU,
    "nikl": json.dumps(NIKL, ensure_ascii=False, indent=2) + "\n",
    "etri": json.dumps({"return_object": ETRI}, ensure_ascii=False, indent=2) + "\n",
}
