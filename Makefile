PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip
DEMO := runs/demo

.PHONY: setup demo test test-source test-wheel lint manual peer benchmark

setup: $(VENV)/.installed

$(VENV)/.installed: pyproject.toml setup.py constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(PIP) install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/korcoref setup
	touch $@

demo: setup
	KORCOREF_CORPUS=sample ALLENNLP_LOG_LEVEL=WARNING \
		$(BIN)/allennlp train experiments/headptr.jsonnet -s $(DEMO) --force
	echo '{"text": "세종대왕은 조선시대 언어학자이며 4대 왕이다. 그는 오늘날 한반도에서 널리 쓰이고 있는 훈민정음을 창제하였다."}' \
		| $(BIN)/korcoref predict --model $(DEMO)/model.tar.gz --to jsonl

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The wheel's check needs no .venv, so it has the second core while that is installed.
test:
	$(MAKE) --jobs 2 test-wheel lint test-source

# One thread each: torch's threads wait busily for a core that another test holds.
test-source: setup
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

test-wheel:
	OMP_NUM_THREADS=1 PYTHON=$(PYTHON) scripts/check_wheel.sh

manual: setup
	$(BIN)/mkdocs build --strict

# allennlp-models stays out of .venv: the allennlp command would import it, and it downloads then.
peer: setup
	$(PIP) install --quiet --no-deps --upgrade --target .peer allennlp-models==2.10.1

benchmark: peer
	$(BIN)/python -m compileall -q korcoref # As pip does, or each start would pay for it.
	$(BIN)/python -m benchmarks.record
	$(BIN)/python -m benchmarks.tables
	$(BIN)/python -m scripts.plot_models
