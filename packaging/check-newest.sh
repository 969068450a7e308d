#!/bin/sh
# Checks the wheel on the newest Python that is supported, where pip takes the newest dependencies allowed.
set -eu
version=3.14
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

if "python$version" -c 'import ensurepip' 2>/dev/null; then
    python=python$version
elif micromamba create --yes --quiet --prefix "$scratch/python" --channel conda-forge "python=$version"; then
    python=$scratch/python/bin/python
else
    cat >&2 <<MESSAGE
********************************************************************************
SKIPPED: NOTHING WAS CHECKED ON PYTHON $version, OR WITH THE NEWEST DEPENDENCIES.
Install python$version with its venv module, or micromamba, and run: make newest-check
********************************************************************************
MESSAGE
    exit 0
fi
sh "$here/check-wheel.sh" "$python" tests/media tests/ui/player tests/ui/test_whole_path.py
