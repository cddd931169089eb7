"""On real clusters that the command starts on this machine."""

import ipaddress
import json
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from korcoref import load, score
from korcoref.corpora.sources import load_labelled
from korcoref.document import Document
from korcoref.integrations.journal import Journal
from korcoref.predict.batches import Job
from tests.support import NEURAL_CONFIGS, write_lines

pytest.importorskip("ray")
COMMAND = [sys.executable, "-m", "korcoref"]


def write_texts(tmp_path, count):
    sample = [document.text for document in load_labelled("sample:train")]
    lines = ({"id": n, "text": f"{sample[n % 40]} {n}", "쪽": n} for n in range(count))
    return write_lines(tmp_path / "in.jsonl", *lines)


def start(*arguments):
    return psutil.Popen([*COMMAND, *map(str, arguments)], stderr=subprocess.PIPE, text=True)


def wait_for(job, find):
    while not (found := find()):
        assert job.poll() is None, job.stderr.read()
        time.sleep(0.02)
    return found


def named(job, title):
    found = []
    for process in job.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [process] * (title in " ".join(process.cmdline()))
    return found


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def test_a_killed_worker_loses_nothing_and_order_is_kept(korcoref, trained, tmp_path):
    texts = write_texts(tmp_path, 330)
    model = ("--model", trained(NEURAL_CONFIGS[1]))
    job = start("predict", texts, *model, "-o", tmp_path / "out", "--ray")
    wait_for(job, lambda: list(tmp_path.glob("out.parts/*.json")))
    kill(wait_for(job, lambda: named(job, "ray::_predict"))[:1])
    errors = job.communicate()[1]
    assert job.returncode == 0, errors
    assert (tmp_path / "out").read_text("utf-8") == korcoref("predict", texts, *model)[1]


def test_a_killed_job_resumes_and_its_cluster_stays_on_loopback(korcoref, tmp_path):
    texts = write_texts(tmp_path, 900)
    with texts.open("a") as file:
        file.write("{not json\n")
    arguments = ("predict", texts, "--model", "sieve", "-o", tmp_path / "out", "--ray")
    job = start(*arguments)
    wait_for(job, lambda: list(tmp_path.glob("out.parts/*.json")))
    job.suspend()
    family, hosts = [job, *job.children(recursive=True)], []
    for process in family:
        with suppress(psutil.NoSuchProcess):
            hosts += [c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"]
    statistics = named(job, "dashboard.py")
    kill(family)
    job.communicate()
    assert hosts and all(ipaddress.ip_address(h.removeprefix("::ffff:")).is_loopback for h in hosts)
    assert not statistics and not (tmp_path / "out").exists()

    again = start(*arguments)
    errors = again.communicate()[1]
    assert again.returncode == 2 and "line 901" in errors and "done by an earlier run" in errors
    assert (tmp_path / "out").read_text("utf-8") == korcoref(*arguments[:4])[1]
    assert not (tmp_path / "out.parts").exists()


def test_a_sweep_survives_a_killed_worker_and_scores_as_one_process_does(workspace, trained):
    arguments = ("compare", "--tables", 3, "--systems", "headptr", "--seeds", 1)
    job = start(*arguments, "-o", "spread", "--runs", "spread/runs", "--ray")
    wait_for(job, lambda: list(workspace.glob("spread/runs/*/headptr*/config.json")))
    kill(wait_for(job, lambda: named(job, "ray::_work")))
    errors = job.communicate()[1]
    assert job.returncode == 0, errors
    (record,) = workspace.glob("spread/records/*/*")
    gold = load_labelled("sample:test")
    alone = score(gold, load(trained(NEURAL_CONFIGS[0])).stream(gold))["conll"]
    assert json.loads(record.read_bytes())["test"]["head"]["conll"] == pytest.approx(
        alone, abs=1e-4
    )


def test_a_part_is_reused_only_for_the_same_text_options_and_model(tmp_path):
    def name(text, **options):
        return Journal(tmp_path / "out", Job(str(model), **options)).name([Document(text)])

    (model := tmp_path / "model.tar.gz").write_bytes(b"1")
    first = name("가")
    assert first == name("가") and first not in (name("나"), name("가", threshold=0.5))
    model.write_bytes(b"22")
    assert first != name("가")


def test_a_file_taken_for_an_address_is_explained(korcoref, tmp_path):
    texts = write_texts(tmp_path, 1)
    status, _, errors = korcoref("predict", "--model", "sieve", "--ray", texts)
    assert status == 2 and "no address after the files" in errors
