#!/bin/sh
# For this user, puts the app in this folder on the menu and makes it open .egolink files.
# The app stays where it is: run this again after moving it.
# Usage: install.sh [--remove]
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$data/applications/egolink-desktop.desktop
type=$data/mime/packages/egolink-desktop.xml
icon=$data/icons/hicolor/scalable/apps/egolink-desktop.svg

case ${1:-} in
"")
    case $here in *[\"\`\$\\%=]*)
        printf '%s\n' 'Move the app to a folder whose path has none of " ` $ \ % = and run this again.' >&2
        exit 1
    esac
    mkdir -p "${entry%/*}" "${type%/*}" "${icon%/*}"
    cp "$here/egolink-desktop.xml" "$type"
    cp "$here/egolink-desktop.svg" "$icon"
    { grep -v '^Exec=' "$here/egolink-desktop.desktop"; printf 'Exec="%s/egolink" %%f\n' "$here"; } >"$entry"
    outcome="EgoLink Desktop is on the menu, and opens .egolink files."
    ;;
--remove)
    rm -f "$entry" "$type" "$icon"
    outcome="EgoLink Desktop is off the menu. Delete this folder to remove the app itself."
    ;;
*)
    echo "Usage: install.sh [--remove]" >&2
    exit 2
esac

[ ! -d "$data/mime/packages" ] || update-mime-database "$data/mime"
# Desktops that lack this command read the entries themselves.
if command -v update-desktop-database >/dev/null; then update-desktop-database -q "$data/applications" || true; fi
echo "$outcome"
