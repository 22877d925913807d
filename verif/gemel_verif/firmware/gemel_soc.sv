// A test bench: PicoRV32 with zero-wait RAM at 0 and gemel_accel at 1000_0000. The word at
// 2000_0000 prints what is written to it, and reads as the interrupt line. The one at 3000_0000
// stands in for a DMA engine: it moves a beat on the stream ports, and address bit 2 is tlast.
module gemel_soc (
  input  logic clk_i,
  input  logic rst_ni,
  output logic stopped_o
);

  localparam int RamWords = 1 << 16;

  logic [31:0] ram[RamWords];
  string image;

  initial if ($value$plusargs("image=%s", image)) $readmemh(image, ram);

  logic valid, accel_ready, irq, to_accel, to_console, to_stream, in_ready, out_valid;
  logic [31:0] address, next_address, write_data, ram_data, accel_data, out_data;
  logic [3:0] strobe;

  assign to_accel   = address[31:28] == 4'h1;
  assign to_console = address[31:28] == 4'h2;
  assign to_stream  = address[31:28] == 4'h3;

  always_ff @(posedge clk_i) begin
    ram_data <= ram[next_address[17:2]];
    for (int b = 0; b < 4; b++) begin
      if (valid && strobe[b] && address < 4 * RamWords) begin
        ram[address[17:2]][8*b+:8] <= write_data[8*b+:8];
      end
    end
    if (valid && strobe[0] && to_console) $write("%c", write_data[7:0]);
  end

  // The fastest options, so that the comparison is fair to the software.
  picorv32 #(
    .BARREL_SHIFTER (1),
    .ENABLE_FAST_MUL(1),
    .ENABLE_DIV     (1)
  ) u_cpu (
    .clk        (clk_i),
    .resetn     (rst_ni),
    .trap       (stopped_o),
    .mem_valid  (valid),
    .mem_ready  (to_accel ? accel_ready : !to_stream || (strobe[0] ? in_ready : out_valid)),
    .mem_addr   (address),
    .mem_wdata  (write_data),
    .mem_wstrb  (strobe),
    .mem_rdata  (to_accel ? accel_data : to_console ? 32'(irq) : to_stream ? out_data : ram_data),
    .mem_la_addr(next_address)
  );

  logic awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;
  logic [31:0] awaddr, araddr, wdata, rdata;
  logic [3:0] wstrb;
  logic [1:0] bresp, rresp;

  picorv32_axi_adapter u_bridge (
    .clk            (clk_i),
    .resetn         (rst_ni),
    .mem_valid      (valid && to_accel),
    .mem_instr      (1'b0),
    .mem_ready      (accel_ready),
    .mem_addr       (address),
    .mem_wdata      (write_data),
    .mem_wstrb      (strobe),
    .mem_rdata      (accel_data),
    .mem_axi_awvalid(awvalid),
    .mem_axi_awready(awready),
    .mem_axi_awaddr (awaddr),
    .mem_axi_wvalid (wvalid),
    .mem_axi_wready (wready),
    .mem_axi_wdata  (wdata),
    .mem_axi_wstrb  (wstrb),
    .mem_axi_bvalid (bvalid),
    .mem_axi_bready (bready),
    .mem_axi_arvalid(arvalid),
    .mem_axi_arready(arready),
    .mem_axi_araddr (araddr),
    .mem_axi_rvalid (rvalid),
    .mem_axi_rready (rready),
    .mem_axi_rdata  (rdata)
  );

  gemel_accel #(
    .LSH512 (1),
    .STREAMS(1)
  ) u_accel (
    .aclk          (clk_i),
    .aresetn       (rst_ni),
    .irq_o         (irq),
    .s_axil_awvalid(awvalid),
    .s_axil_awready(awready),
    .s_axil_awaddr (awaddr[11:0]),
    .s_axil_wvalid (wvalid),
    .s_axil_wready (wready),
    .s_axil_wdata  (wdata),
    .s_axil_wstrb  (wstrb),
    .s_axil_bvalid (bvalid),
    .s_axil_bready (bready),
    .s_axil_bresp  (bresp),
    .s_axil_arvalid(arvalid),
    .s_axil_arready(arready),
    .s_axil_araddr (araddr[11:0]),
    .s_axil_rvalid (rvalid),
    .s_axil_rready (rready),
    .s_axil_rdata  (rdata),
    .s_axil_rresp  (rresp),
    .s_axis_tvalid (valid && to_stream && strobe[0]),
    .s_axis_tready (in_ready),
    .s_axis_tdata  (write_data),
    .s_axis_tkeep  (4'hf),
    .s_axis_tlast  (address[2]),
    .s_axis_tuser  (3'd0),
    .m_axis_tvalid (out_valid),
    .m_axis_tready (valid && to_stream && !strobe[0]),
    .m_axis_tdata  (out_data)
  );

  // PicoRV32 ignores an error response, but on most CPUs it is a fault: the driver must cause none.
  always_ff @(posedge clk_i) begin
    if ((bvalid && bresp != '0) || (rvalid && rresp != '0)) $fatal(1, "SLVERR at %h", address);
  end

endmodule
