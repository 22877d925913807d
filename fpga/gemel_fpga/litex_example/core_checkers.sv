// A broken rule ends the simulation, so the driver and the DMA engine are held to all of them.
bind gemel_lsh gemel_core_checker #(.DATA_WIDTH(DATA_WIDTH)) u_checker (.*);
bind gemel_sha3 gemel_core_checker #(.DATA_WIDTH(DATA_WIDTH)) u_checker (.*);
bind gemel_hight gemel_core_checker #(.DATA_WIDTH(DATA_WIDTH)) u_checker (.*);
