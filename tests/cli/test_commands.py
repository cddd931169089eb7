import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest

from korcoref import read
from tests.formats.samples import CONLL, CONLLU, FILES
from tests.support import FIXTURES, records, write_lines

TEXT = "지민이 왔다. 그는 웃었다."
SIEVE = ("--model", "sieve")


def test_a_batch_keeps_ids_order_and_hangul_round_bad_lines(korcoref, tmp_path):
    path = write_lines(
        tmp_path / "in",
        {"id": "b", "text": TEXT},
        {"text": "\ud800\ufeff\x00"},
        [3],
        {"id": 7, "text": ""},
    )
    status, output, errors = korcoref("predict", path, *SIEVE)
    assert [record["id"] for record in records(output)] == ["b", "2", 7]
    assert records(output)[1]["text"] == "\ud800\ufeff\x00" and TEXT in output
    assert (status, errors.count("\n")) == (2, 1) and f"{path}, line 3" in errors


def test_a_document_without_the_given_mentions_loses_no_other(korcoref, tmp_path):
    shutil.copytree(FIXTURES / "package-v1", model := tmp_path / "model")
    description = model / "model.json"
    description.write_text(
        description.read_text().replace('"setting": "text"', '"setting": "gold"')
    )
    path = write_lines(tmp_path / "in", {"text": TEXT}, {"text": TEXT, "clusters": [[[0, 2]]]})
    status, output, errors = korcoref("predict", path, "--model", model)
    assert (status, [record["id"] for record in records(output)]) == (2, ["2"])
    assert "'1' has no clusters" in errors


def test_resolve(korcoref, tmp_path):
    path = write_lines(tmp_path / "in", {"text": "김지민이 왔다. 그는 웃었다."})
    assert (
        korcoref("predict", path, *SIEVE, "--resolve", "--to", "text")[1]
        == "김지민이 왔다. 김지민은 웃었다.\n"
    )
    (record,) = records(korcoref("predict", path, *SIEVE, "--resolve")[1])
    assert record["replacements"] == [[9, 12, 9, 10], [12, 13, 10, 11]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("predict", "absent.txt", *SIEVE), "absent.txt: cannot be read"),
        (("predict", "in", "--model", "in"), "not a model archive"),
        (("predict", "in", *SIEVE, "--to", "nikl"), "use one of: jsonl"),
        (("predict", "in", *SIEVE, "-o", "."), "is a folder"),
        (("convert", "in", "--from", "conll", "--to", "jsonl"), "in, line 1"),
        (("convert", "in"), "--to is needed"),
        (("convert", "in", "--to", "text", "--encoding", "ansi"), "is unknown"),
        (("convert", "in", "--to", "text", "--answer-errors"), "jsonl alone"),
        (("score", "in", "in"), "no coreference layer"),
        (("data", "split", "in", "-o", "out"), "too few"),
        (("compare", "--tables", "9"), "use one of: 3"),
        (("compare", "--tables", "ner"), "no named entities"),
    ],
)
def test_bad_input_is_one_line_and_status_2(korcoref, workspace, arguments, cause):
    write_lines(workspace / "in", {"text": TEXT})
    status, output, errors = korcoref(*arguments)
    assert (status, output) == (2, "") and cause in errors.splitlines()[-1]


def test_a_file_is_not_replaced_by_less_of_itself(korcoref, tmp_path):
    before = write_lines(path := tmp_path / "in", {"text": TEXT}, {"txt": TEXT}).read_bytes()
    assert korcoref("predict", path, *SIEVE, "-o", path)[0] == 2
    assert korcoref("predict", tmp_path / "absent", *SIEVE, "-o", path)[0] == 2
    assert path.read_bytes() == before


def test_score_takes_two_formats(korcoref, tmp_path):
    (tmp_path / "gold").write_text(CONLLU, encoding="utf-8")
    write_lines(
        tmp_path / "system",
        {"id": "d", "text": "민수가 왔다. 그를 봤다", "clusters": [[[0, 2], [8, 9]]]},
    )
    scores = json.loads(korcoref("score", tmp_path / "gold", tmp_path / "system", "--json")[1])
    assert list(scores) == "muc bcub ceafe ceafm blanc lea mentions conll match singletons".split()
    assert (scores["conll"], scores["match"], scores["singletons"]) == (1, "head", "drop")
    assert "100.00" in korcoref("score", tmp_path / "gold", tmp_path / "system")[1]


def test_data_check_lists_every_problem(korcoref, tmp_path):
    broken = CONLL.replace("그\t(0)", "그\t(0")
    (tmp_path / "train.conll").write_text(broken + CONLL + broken, encoding="utf-8")
    (tmp_path / "DEV.JSON").write_text(FILES["nikl"], encoding="utf-8")
    status, output, errors = korcoref("data", "check", tmp_path, "--json")
    train, dev = json.loads(output).values()
    assert (status, train["documents"], dev["mentions"], dev["inexpressible_share"]) == (2, 1, 2, 0)
    assert [line.split(", ")[1].split(":")[0] for line in errors.splitlines()] == [
        "line 6",
        "line 24",
    ]


def test_data_split_is_seeded_and_keeps_a_source_together(korcoref, tmp_path):
    lines = ({"id": f"novel{n // 3}/{n % 3}", "text": f"글 {n}", "clusters": []} for n in range(30))
    path = write_lines(tmp_path / "all", *lines)

    def split(name, seed):
        assert korcoref("data", "split", path, "-o", tmp_path / name, "--seed", seed)[0] == 0
        sides = (read(tmp_path / name / f"{side}.jsonl") for side in ("train", "dev", "test"))
        return [[document.id.split("/")[0] for document in side] for side in sides]

    first = split("a", 1)
    assert [(len(side), len(set(side))) for side in first] == [(21, 7), (3, 1), (6, 2)]
    assert first == split("b", 1) != split("c", 2)


def test_init_keeps_a_changed_config(korcoref, tmp_path):
    korcoref("init", tmp_path)
    (config := tmp_path / "experiments/headptr.jsonnet").write_text("{}")
    assert korcoref("init", tmp_path)[0] == 0 and config.read_text() == "{}"
    assert (tmp_path / "baselines/c2f.jsonnet").is_file()


def test_light_commands_import_no_torch_and_work_in_the_c_locale(tmp_path):
    (gold := tmp_path / "정답 파일.conll").write_text(CONLL, encoding="cp949")
    program = (
        "import sys; from korcoref.cli.main import main\n"
        "assert not main(['predict', '--model', 'sieve']) + main(['score', *sys.argv[1:] * 2])\n"
        "assert not {'torch', 'allennlp', 'transformers'} & set(sys.modules)"
    )
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run(
        [sys.executable, "-c", program, gold],
        input=TEXT.encode(),
        capture_output=True,
        env=os.environ | locale,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[0])["text"] == TEXT


def test_the_start_up_hook_imports_nothing_else():
    program = "import sys; print([n for n in sys.modules if 'korcoref' in n and 'edit' not in n])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "['_korcoref_hook']"


def test_each_line_gets_one_answer_in_order(korcoref, tmp_path):
    lines = [b"\xff{", {"id": "a", "text": TEXT}, {"id": 7, "txt": ""}, b"", {"text": "네"}]
    (path := tmp_path / "in").write_bytes(
        b"\n".join(x if isinstance(x, bytes) else json.dumps(x).encode() for x in lines)
    )
    status, output, _ = korcoref("predict", path, *SIEVE, "--answer-errors", "--batch-size", 8)
    answers = [(record["id"], "error" in record) for record in records(output)]
    assert answers == [("1", True), ("a", False), (7, True), ("4", True), ("5", False)]
    assert status == 2 and "no 'text' key" in records(output)[2]["error"]


@contextmanager
def running(*arguments):
    command = [sys.executable, "-m", "korcoref", "convert", "--to", "jsonl", *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as child:
        (watchdog := threading.Timer(120, child.kill)).start()
        yield child
    watchdog.cancel()


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        (["--answer-errors"], ['{"text": ', '{"text": "글"}']),
        ([], ['{"text": "a"}', '{"text": "글"}']),
    ],
)
def test_a_pipe_is_answered_line_by_line(flags, lines):
    with running(*flags) as child:
        for number, line in enumerate(lines, 1):
            child.stdin.write(f"{line}\n".encode())
            assert json.loads(child.stdout.readline())["id"] == str(number)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_leaves_no_partial_file(tmp_path, ending):
    if signal.getsignal(ending) == signal.SIG_IGN:
        pytest.skip("the signal is ignored, as under nohup")
    with running("-o", tmp_path / "out") as child:
        child.stdin.write(b'{"text": "a"}\n')
        while child.poll() is None and not any(p.stat().st_size for p in tmp_path.iterdir()):
            time.sleep(0.02)
        child.send_signal(ending)
        assert child.wait() == -ending
    assert not list(tmp_path.iterdir())
