// AXI4's rules for an address channel whose bursts increment through whole words of the bus.
module gemel_burst_checker #(
  parameter int ADDR_WIDTH = 32,
  parameter int DATA_WIDTH = 64
) (
  input logic                  aclk,
  input logic                  aresetn,
  input logic                  valid_i,
  input logic                  ready_i,
  input logic [ADDR_WIDTH-1:0] address_i,
  input logic [7:0]            len_i
);

  localparam int Manager = gemel_checker_pkg::Assert, Lanes = DATA_WIDTH / 8;

  gemel_offer_checker #(ADDR_WIDTH + 8, Manager) u_offer (.payload_i({address_i, len_i}), .*);

  gemel_rule #(Manager, "a burst does not begin at a whole word") is_aligned (
    .holds_i(!valid_i || address_i[$clog2(Lanes)-1:0] == '0), .*
  );
  gemel_rule #(Manager, "a burst crosses a 4 KiB boundary") stays_in_its_page (
    .holds_i(!valid_i || 32'(address_i[11:0]) + Lanes * 32'(len_i) < 4096), .*
  );

endmodule
