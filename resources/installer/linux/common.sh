# shellcheck shell=sh disable=SC2034
# What install.sh and uninstall.sh share. The user's work is in $data/lrgui, which neither touches.

data=${XDG_DATA_HOME:-$HOME/.local/share}
folder=$HOME/.local/lib/lrgui
command=$HOME/.local/bin/lrgui
entry=$data/applications/lrgui.desktop
icon=$data/icons/hicolor/scalable/apps/lrgui.svg
type=$data/mime/packages/lrgui.xml
parts="lrgui lrgui-runtime uninstall.sh THIRD-PARTY-LICENCES.txt"

say() { # in English, in Chinese
  case ${LANGUAGE:-${LC_ALL:-${LC_MESSAGES:-${LANG:-}}}} in
    zh*) printf '%s\n' "$2" ;;
    *) printf '%s\n' "$1" ;;
  esac
}

stop_if_running() { # a program that is running cannot be opened for writing
  if [ -w "$folder/lrgui" ] && ! (: >>"$folder/lrgui") 2>/dev/null; then
    say "lrgui is still open. Close it, then try again." "lrgui 仍在运行。请先关闭，然后重试。" >&2
    exit 1
  fi
}

remove_program() { # by name, since the user may have saved work in the same folder
  for part in $parts; do rm -rf "${folder:?}/$part"; done
}

tell_desktop() { # a desktop that lacks one of these tools does not need it
  update-mime-database "$data/mime" >/dev/null 2>&1 || true
  update-desktop-database "$data/applications" >/dev/null 2>&1 || true
  touch -c "$data/icons/hicolor"
}
