#!/usr/bin/env bash
# Draws docs/learners/watch.svg and its Japanese twin from the real watch screen, on the pristine starters.
# Needs tmux.
set -euo pipefail
cd "$(dirname "$0")/../.."

scratch=$(mktemp -d)
terminal() { tmux -u -S "$scratch/socket" "$@"; }
trap 'terminal kill-server; rm -rf "$scratch"' EXIT
KATA_TREE=$scratch go tool kata reset 1 >/dev/null

# await SESSION TEXT
await() {
  for _ in $(seq 600); do
    terminal capture-pane -t "$1" -p | grep -q "$2" && return
    sleep 0.5
  done
  echo "the screen never showed: $2" >&2
  exit 1
}

# Turns a screen, with its escape codes for colour and weight, into SVG.
to_svg() {
  awk '
    BEGIN { split("31 #f47067 32 #57ab5a 33 #daaa3f 36 #39c5cf", pairs); for (i = 1; i < 8; i += 2) palette[pairs[i]] = pairs[i + 1] }
    function span(text) {
      gsub(/&/, "\\&amp;", text); gsub(/</, "\\&lt;", text)
      if (text == "") return ""
      return "<tspan" (colour ? " fill=\"" colour "\"" : "") weight ">" text "</tspan>"
    }
    {
      rest = $0; line = ""
      while (match(rest, /\033\[[0-9;]*m/)) {
        line = line span(substr(rest, 1, RSTART - 1))
        count = split(substr(rest, RSTART + 2, RLENGTH - 3), codes, ";")
        rest = substr(rest, RSTART + RLENGTH)
        for (i = 1; i <= count; i++) {
          if (codes[i] == 0) colour = weight = ""
          if (codes[i] == 39) colour = ""
          if (codes[i] == 1) weight = " font-weight=\"bold\""
          if (codes[i] == 2) weight = " fill-opacity=\"0.6\""
          if (codes[i] in palette) colour = palette[codes[i]]
        }
      }
      line = line span(rest)
      if (line != "") { body = body "<text x=\"16\" y=\"" 10 + 19 * NR "\" xml:space=\"preserve\">" line "</text>\n"; last = NR }
    }
    END {
      printf "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"710\" height=\"%d\" fill=\"#d1d7e0\" font-size=\"14\"", 28 + 19 * last
      print " font-family=\"Menlo, Consolas, DejaVu Sans Mono, Noto Sans Mono CJK JP, monospace\">"
      printf "<rect width=\"100%%\" height=\"100%%\" rx=\"8\" fill=\"#212830\"/>\n%s</svg>\n", body
    }'
}

# draw LANGUAGE FIRST_HINT FILE
draw() {
  terminal -f /dev/null new-session -s "$1" -d -x 80 -y 24 \
    "env -u NO_COLOR KATA_LANG=$1 KATA_TREE='$scratch' go tool kata watch"
  await "$1" 'q: '
  terminal send-keys -t "$1" h
  await "$1" "$2"
  terminal capture-pane -t "$1" -e -p | to_svg >"$3"
}

draw en 'Hint 1' docs/learners/watch.svg
draw ja 'ヒント 1' docs/learners/watch.ja.svg
