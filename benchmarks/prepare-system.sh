#!/bin/sh
# On Debian or Ubuntu, installs mpv's library and a virtual display for the benchmark, if they are missing.
set -eu
command -v apt-get >/dev/null || exit 0

missing=""
/sbin/ldconfig -p | grep -q 'libmpv\.so' || missing=" libmpv2"
if [ -z "${DISPLAY:-}" ]; then
    command -v xvfb-run >/dev/null || missing="$missing xvfb"
    command -v xauth >/dev/null || missing="$missing xauth"
fi
[ -n "$missing" ] || exit 0

echo "Installing missing system packages for the benchmark:$missing"
as_root=""
[ "$(id -u)" -eq 0 ] || as_root=sudo
$as_root apt-get update -qq || true
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
