// What the proofs of the DMA's two halves share. Nothing drives the inputs, so they are free.

localparam int Lanes = BUS_WIDTH / 8, Bytes = STREAM_WIDTH / 8, Rows = 2 * BURST_BEATS;
localparam int LaneWidth = $clog2(Lanes);

logic aresetn, start_i, stop_i, idle_o, fail_o, piece_valid_i, piece_ready_o;
logic [ADDR_WIDTH-1:0] piece_address_i;
logic [31:0] piece_length_i;

logic started = 1'b0;
always_ff @(posedge aclk) started <= 1'b1;
always_comb if (!started) first_reset: assume (!aresetn);

dma_contract #(gemel_checker_pkg::Assert, gemel_checker_pkg::Assume) u_contract (.*);

// A place counts bytes from the start of the word that holds the piece's first.
typedef logic [33:0] place_t;

logic open_q, has_last_q, takes_piece;
logic [ADDR_WIDTH-1:0] base_q;
logic [11:0] count_q;
place_t first, end_q;

assign takes_piece = piece_valid_i && piece_ready_o;
assign first       = place_t'(piece_address_i[LaneWidth-1:0]);

always_ff @(posedge aclk) begin
  if (!aresetn) {base_q, end_q} <= '0;
  else if (takes_piece) {base_q, end_q} <= {piece_address_i & ~ADDR_WIDTH'(Lanes - 1), first + place_t'(piece_length_i)};
end

function automatic place_t word_of(place_t place);
  return place & ~place_t'(Lanes - 1);
endfunction

function automatic place_t within_piece(place_t place);
  return place < end_q ? place : end_q;
endfunction

// How many words hold those bytes.
function automatic logic [9:0] words(logic [LaneWidth-1:0] lane, logic [11:0] bytes);
  return bytes == '0 ? '0 : 10'((12'(lane) + bytes + 12'(Lanes - 1)) >> LaneWidth);
endfunction
