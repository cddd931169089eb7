import pytest

from tests.support import write_lines

TEXT = "지민이 왔다. 그는 “난 간다”고 했다. 곧 잤다."
RECORD = {
    "text": TEXT,
    "clusters": [
        [[0, 2], {"start": 8, "end": 9, "antecedent": [0, 2], "confidence": 0.99}, [12, 13]]
    ],
    "dropped_subjects": [{"predicate": [24, 26], "antecedent": [0, 2]}],
}


@pytest.fixture
def convert(korcoref, tmp_path):
    path = write_lines(tmp_path / "in.jsonl", RECORD)
    return lambda *flags: korcoref("convert", path, "--to", "text", *flags)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--resolve"], "지민은 “난 간다”고 했다. 곧 잤다."),
        (["--restore-subjects"], "지민은 “난 간다”고 했다. 지민은 곧 잤다."),
        (["--rewrite-quotations"], "지민은 “지민은 간다”고 했다. 곧 잤다."),
        (["--annotate"], "그[지민]는 “난 간다”고 했다. 곧 잤다."),
        (
            ["--kinds", "Speaker, short-name", "--rewrite-quotations"],
            "그는 “지민은 간다”고 했다. 곧 잤다.",
        ),
        (["--protect", "왔다"], "지민은 “난 간다”고 했다. 곧 잤다."),
        (["--protect", "왔다", "--protect", "그."], "그는 “난 간다”고 했다. 곧 잤다."),
        (["--rewrite-threshold", "0"], "지민은 “난 간다”고 했다. 곧 잤다."),
        (["--rewrite-threshold", "1"], "그는 “난 간다”고 했다. 곧 잤다."),
    ],
)
def test_each_flag_implies_resolve(convert, flags, expected):
    assert convert(*flags) == (0, f"지민이 왔다. {expected}\n", "")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--kinds", "verb"], "use one of: pronoun"), (["--rewrite-threshold", "5"], "from 0 to 1")],
)
def test_bad_values(convert, flags, cause):
    status, output, errors = convert(*flags)
    assert (status, output) == (2, "")
    assert cause in errors
