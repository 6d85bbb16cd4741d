#!/bin/sh
# Removes what install.sh added.
set -eu
# shellcheck source-path=SCRIPTDIR source=common.sh
. "$(dirname "$(readlink -f "$0")")/lrgui-runtime/common.sh"

stop_if_running
if [ "$(readlink "$command")" = "$folder/lrgui" ]; then rm "$command"; fi
rm -f "$entry" "$icon" "$type"
remove_program
rmdir "$folder" 2>/dev/null || true
tell_desktop

say "lrgui is removed. Your scenes, lessons, preferences and unsaved work stay." \
  "lrgui 已卸载。你的场景、课程、偏好设置和未保存的内容都已保留。"
