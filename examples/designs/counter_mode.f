// Paths are relative to this list.
+incdir+inc
cipher.v
counter_mode.sv
