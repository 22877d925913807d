#!/bin/sh
# run.sh SOURCE.sv BUILD_FOLDER
set -e
library=$(gemel dpi library)
verilator --binary -Wall -j 0 --quiet --top-module check_round --Mdir "$2" \
  $(gemel dpi sources) "$(dirname "$0")/check_round.sv" "$1" -CFLAGS "-I$(gemel dpi include)" \
  -LDFLAGS "$library -Wl,-rpath,$(dirname "$library")" >/dev/null
"$2/Vcheck_round"
