import subprocess

from korcoref.cli.commands import setup


def test_the_train_extra_is_installed_before_allennlp(korcoref, monkeypatch):
    needs = ["torch", "old>=2", "absent>=1", "present", "ray"]
    extras = ["", *['; extra == "train"'] * 3, '; extra == "ray"']
    installed, commands = {"korcoref": "1", "old": "1", "present": "1"}, []
    monkeypatch.setattr(setup, "requires", lambda _: list(map(str.__add__, needs, extras)))
    monkeypatch.setattr(setup, "_installed", installed.get)
    monkeypatch.setattr(
        subprocess, "run", lambda c, **_: commands.append(c) or subprocess.CompletedProcess(c, 0)
    )
    assert korcoref("setup")[0] == 0
    assert [command[-2:] for command in commands[:2]] == [
        ["old>=2", "absent>=1"],
        ["--no-deps", "allennlp==2.10.1"],
    ]
