// The settings that both KMAC cores have. Nothing drives them, so they are free in every cycle.
logic [3:0] cfg_mode_i;
logic [31:0] cfg_output_bits_i;
logic [8*KEY_BYTES-1:0] cfg_key_i;
logic [8*NAME_BYTES-1:0] cfg_name_i;
logic [8*CUSTOM_BYTES-1:0] cfg_custom_i;
logic [15:0] cfg_key_bytes_i, cfg_name_bytes_i, cfg_custom_bytes_i;
