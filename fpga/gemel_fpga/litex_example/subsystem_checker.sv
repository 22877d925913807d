bind gemel_subsystem gemel_subsystem_checker #(AXI_ADDR_WIDTH, AXI_DATA_WIDTH) u_checker (.*);
