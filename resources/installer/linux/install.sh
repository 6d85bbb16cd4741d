#!/bin/sh
# Installs lrgui for this user: in the applications menu, for .lrgui files, and as the command lrgui.
set -eu
here=$(dirname "$(readlink -f "$0")")
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$here/lrgui-runtime/common.sh"

stop_if_running
mkdir -p "$folder" "${command%/*}" "${entry%/*}" "${icon%/*}" "${type%/*}"
copy=$(mktemp -d "$folder/.new.XXXXXX") # so that a full disk leaves an earlier version whole
trap 'rm -rf "$copy"' EXIT
for part in $parts; do cp -RP "$here/$part" "$copy/"; done
remove_program
mv "$copy"/* "$folder/"

cp "$folder/lrgui-runtime/lrgui.svg" "$icon"
cp "$folder/lrgui-runtime/lrgui.xml" "$type"
program=$folder/lrgui
case $program in # quoted only if it must be, because xdg-open outside the big desktops cannot read quotes
  *[!A-Za-z0-9/._-]*) program=\"$(printf '%s' "$program" | sed 's/["`$\\]/\\&/g; s/\\/\\\\/g; s/%/%%/g')\" ;;
esac
{ cat "$folder/lrgui-runtime/lrgui.desktop" && printf 'Exec=%s %%f\n' "$program"; } >"$entry"
[ -e "$command" ] || ln -sf "$folder/lrgui" "$command" # one that pip installed stays
tell_desktop

say "lrgui is in your applications menu. To remove it, run $folder/uninstall.sh" \
  "lrgui 已加入应用程序菜单。如需卸载，请运行 $folder/uninstall.sh"
