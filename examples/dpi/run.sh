#!/bin/sh
# run.sh SOURCE.sv BUILD_FOLDER. GEMEL_LIBRARY is the full path of libgemel.so.
set -e
verilator --binary -Wall -j 0 --quiet --top-module check_round --Mdir "$2" \
  "$(dirname "$0")/check_round.sv" "$1" \
  -LDFLAGS "$GEMEL_LIBRARY -Wl,-rpath,$(dirname "$GEMEL_LIBRARY")" >/dev/null
"$2/Vcheck_round"
