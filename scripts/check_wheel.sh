#!/usr/bin/env bash
# Installs the built wheel into a new environment, and in an empty folder predicts, then trains.
# With an argument, such as git+file://$PWD, installs that instead.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONDONTWRITEBYTECODE # So that what is imported is compiled once, and the rest never.
export PIP_CONSTRAINT="$root/constraints.txt" PIP_QUIET=1 # For `korcoref setup` too.
if [ $# -eq 0 ]; then
  # From a copy: an old egg-info in the checkout would hide a file that the package leaves out.
  mkdir "$work/source"
  git -C "$root" ls-files -z --cached --others --exclude-standard |
    tar -c -C "$root" --null --ignore-failed-read -T - | tar -x -C "$work/source"
  "${PYTHON:-python3}" -m venv "$work/builder"
  "$work/builder/bin/pip" install build
  "$work/builder/bin/python" -m build --outdir "$work/dist" "$work/source" >"$work/build.log" 2>&1 ||
    { cat "$work/build.log"; exit 1; }
  set -- "$work"/dist/*.whl
fi
"${PYTHON:-python3}" -m venv "$work/venv"
mkdir "$work/empty"
cd "$work/empty"
export PATH="$work/venv/bin:$PATH" KORCOREF_CORPUS=sample KORCOREF_PROFILE=tiny ALLENNLP_LOG_LEVEL=ERROR
pip install --no-compile "$1"
echo '{"text": "민수가 왔다. 그는 웃었다."}' >input.jsonl
# The default model needs no network and no cache.
HF_HUB_OFFLINE=1 HF_HOME="$work/no-hub" KORCOREF_CACHE="$work/no-cache" \
  korcoref predict input.jsonl | grep '"text": "그"'
korcoref compare --systems sieve --seeds 1 >/dev/null
korcoref setup
korcoref init
allennlp train experiments/headptr.jsonnet 2>"$work/train.log" || { cat "$work/train.log"; exit 1; }
allennlp predict runs/headptr/model.tar.gz input.jsonl | grep '"clusters"'
echo "The installed package trains and predicts."
