#!/bin/sh
# Checks Python and, on Debian or Ubuntu, installs whichever of Qt's system libraries and fonts are missing.
# Usage: prepare-system.sh [PYTHON]
set -eu
python=${1:-python3}

libraries="libegl1 libgl1 libdbus-1-3 libfontconfig1 libglib2.0-0 libxkbcommon0 fonts-dejavu-core fonts-inter
    libpulse0 libgssapi-krb5-2 libva2 libva-drm2 libxrandr2
    libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 libxkbcommon-x11-0"

installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# An environment that already exists keeps the Python that it was made with.
if [ -x .venv/bin/pip ]; then python=.venv/bin/python; fi
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    echo "EgoLink Desktop needs Python 3.11 or newer, and '$python' is older or missing." >&2
    echo "Install one and name it, for example: make run PYTHON=python3.12" >&2
    exit 1
fi

command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || exit 0

# The Chinese window needs a font with its characters. Any will do, and this one is small.
[ -n "$(fc-list :lang=zh-cn 2>/dev/null)" ] || libraries="$libraries fonts-wqy-microhei"

missing=""
for package in $libraries; do
    # Ubuntu 24.04 and Debian 13 add "t64" to some names. apt finds those by the old name; dpkg does not.
    installed "$package" || installed "${package}t64" || missing="$missing $package"
done
if [ ! -x .venv/bin/pip ] && ! "$python" -c 'import ensurepip' 2>/dev/null; then
    missing="$missing $("$python" -c 'import sys; print("python%d.%d-venv" % sys.version_info[:2])')"
fi
[ -n "$missing" ] || exit 0

echo "Installing missing system packages:$missing"
as_root=""
[ "$(id -u)" -eq 0 ] || as_root=sudo
# One unreachable source fails the update, though the others may still have these packages.
$as_root apt-get update -qq || true
if ! $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing; then
    echo "They could not be installed. Ask an administrator to run: apt-get install$missing" >&2
    exit 1
fi
