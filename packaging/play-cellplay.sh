#!/bin/sh
# Opens cellplay's start sheet. Started from a file manager, it shows a failure in a dialog.
program=$(dirname "$(readlink -f "$0")")/cellplay
[ -t 2 ] && exec "$program" play
problem=$(CELLPLAY_LAUNCHER=1 "$program" play 2>&1 >/dev/null) && exit
echo "$problem" >&2
zenity --error --no-markup --title=cellplay --text="$problem" || kdialog --title cellplay --error "$problem" ||
  notify-send -- cellplay "$problem" || xmessage "cellplay: $problem"
exit 1
