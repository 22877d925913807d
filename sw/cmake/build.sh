#!/bin/sh
# build.sh FOLDER TARGET [CMAKE OPTION]...: configures sw/ when the options are new, then builds
# TARGET. Prints nothing unless that fails.
set -eu
folder=$1 target=$2
shift 2
mkdir -p "$folder"
log=$folder/build.$$.log
trap 'rm -f "$log"' EXIT
quietly() { "$@" >"$log" 2>&1 || { cat "$log" >&2; exit 1; }; }

if [ "$(cat "$folder/options" 2>/dev/null)" != "$*" ]; then
  rm -f "$folder/options" "$folder/CMakeCache.txt"
  command -v ninja >/dev/null && export CMAKE_GENERATOR=Ninja
  quietly cmake -S "$(dirname "$0")/.." -B "$folder" "$@"
  printf '%s\n' "$*" >"$folder/options"
fi
quietly cmake --build "$folder" --target "$target" --parallel "$(getconf _NPROCESSORS_ONLN)"
