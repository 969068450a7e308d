#!/bin/sh
# Builds the wheel, installs it in a new environment, and uses it from outside the checkout.
# For Linux, where the XDG variables keep it away from your own settings.
# Any TESTS are run on that installed copy too.
# Usage: check-wheel.sh [PYTHON [TESTS...]]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
python=${1:-python3}
[ $# -eq 0 ] || shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1

"$python" -m venv "$scratch/env"
cd "$scratch"
env/bin/pip wheel --quiet --no-deps --wheel-dir . "$here/.."
env/bin/pip install --quiet --no-compile "$(echo ./*.whl)${1:+[test]}"

export QT_QPA_PLATFORM=offscreen XDG_CACHE_HOME="$scratch/cache" XDG_CONFIG_HOME="$scratch/config"
export XDG_DATA_HOME="$scratch/data" XDG_STATE_HOME="$scratch/state"
study=$(env/bin/egolink demo "演示 demo" --no-window)
env/bin/egolink score "$study" --json | grep '"ci95"' >/dev/null
env/bin/egolink report "$study" report.html
grep -q "</html>" report.html
env/bin/python -I "$here/check_installed.py" "$study"
if [ $# -gt 0 ]; then
    # The tests go without the source, so that they can only find the wheel's.
    mkdir project
    cp -R "$here/../tests" "$here/../pyproject.toml" project
    ln -s "$here/../../shared" shared
    (cd project && ../env/bin/python -m pytest -q "$@")
fi
echo "The wheel works on $(env/bin/python --version), with $(env/bin/pip freeze | grep '^av==')"
