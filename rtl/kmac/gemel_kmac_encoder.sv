// Gives what SP 800-185 puts before a message, a byte a cycle, less the zeros that fill a block:
//
//   left_encode(rate) || encode_string(N) || encode_string(S)
//   left_encode(rate) || encode_string(K)                        in KMAC only
//
// The key stays in its shares. Every other byte goes in share 0.
module gemel_kmac_encoder #(
  parameter int SHARES       = 1,
  parameter int KEY_BYTES    = 64,
  parameter int NAME_BYTES   = 16,
  parameter int CUSTOM_BYTES = 32
) (
  input  logic                               clk_i,
  input  logic                               clear_i,

  // load_i is allowed while valid_o is low, and the inputs after it count on that edge only. With
  // start_i the encoding begins, and the lengths that it uses must be within their limits.
  input  logic                               load_i,
  input  logic                               start_i,
  input  logic                               keyed_i,
  input  logic [SHARES-1:0][8*KEY_BYTES-1:0] key_i,
  input  logic [15:0]                        key_bytes_i,
  input  logic [8*NAME_BYTES-1:0]            name_i,
  input  logic [15:0]                        name_bytes_i,
  input  logic [8*CUSTOM_BYTES-1:0]          custom_i,
  input  logic [15:0]                        custom_bytes_i,

  input  logic [7:0]                         rate_i,   // in bytes; held while valid_o is high

  output logic                               valid_o,  // stays high from the first byte to the last
  input  logic                               ready_i,
  output logic [SHARES-1:0][7:0]             byte_o,
  output logic                               last_o    // zeros follow, to the end of the block
);

  localparam int LongerText = NAME_BYTES > CUSTOM_BYTES ? NAME_BYTES : CUSTOM_BYTES;
  localparam int CountWidth = $clog2((KEY_BYTES > LongerText ? KEY_BYTES : LongerText) + 1);
  localparam logic [31:0] KmacName = {"C", "A", "M", "K"};

  typedef enum logic [1:0] {
    Name,
    Custom,
    Key
  } string_e;

  // left_encode(x) is the number of x's bytes, and then those bytes, highest first.
  typedef enum logic [2:0] {
    RateSize,
    Rate,
    LengthSize,
    LengthHigh,
    LengthLow,
    Contents
  } step_e;

  // ---- The settings. No reset: these hold no secret, and fold away when the ports are constant.

  logic keyed_q;
  logic [8*NAME_BYTES-1:0] name_q;
  logic [8*CUSTOM_BYTES-1:0] custom_q;
  logic [CountWidth-1:0] key_bytes_q, name_bytes_q, custom_bytes_q;

  always_ff @(posedge clk_i) begin
    if (load_i) begin
      keyed_q        <= keyed_i;
      key_bytes_q    <= key_bytes_i[CountWidth-1:0];
      name_q         <= name_i;
      name_bytes_q   <= name_bytes_i[CountWidth-1:0];
      custom_q       <= custom_i;
      custom_bytes_q <= custom_bytes_i[CountWidth-1:0];
      if (keyed_i) begin
        name_q[31:0] <= KmacName;
        name_bytes_q <= CountWidth'(4);
      end
    end
  end

  logic unused_high_bits;
  assign unused_high_bits = ^{key_bytes_i, name_bytes_i, custom_bytes_i};

  // ---- The place in the encoding

  string_e string_q;
  step_e step_q;
  logic [CountWidth-1:0] index_q, length;
  logic [7:0] length_high, length_low;  // of the length in bits
  logic sent, ends_string, ends_all;

  assign length = string_q == Name ? name_bytes_q :
                  string_q == Custom ? custom_bytes_q : key_bytes_q;
  assign {length_high, length_low} = 16'({length, 3'b000});

  assign sent        = valid_o && ready_i;
  assign ends_string = (step_q == LengthLow || step_q == Contents) && index_q == length;
  assign last_o      = ends_string && string_q != Name;
  assign ends_all    = last_o && (string_q == Key || !keyed_q);

  // index_q counts the string's bytes up to and including the one on offer.
  always_ff @(posedge clk_i) begin
    if (clear_i || (sent && ends_all)) begin
      valid_o  <= 1'b0;
      string_q <= Name;
      step_q   <= RateSize;
      index_q  <= '0;
    end else if (load_i) begin
      valid_o <= start_i;
    end else if (sent && ends_string) begin
      index_q <= '0;
      if (string_q == Name) begin
        string_q <= Custom;
        step_q   <= LengthSize;
      end else begin
        string_q <= Key;
        step_q   <= RateSize;
      end
    end else if (sent) begin
      if (step_q == RateSize) step_q <= Rate;
      else if (step_q == Rate) step_q <= LengthSize;
      else if (step_q == LengthSize && length_high != '0) step_q <= LengthHigh;
      else if (step_q == LengthSize || step_q == LengthHigh) step_q <= LengthLow;
      else begin
        step_q  <= Contents;
        index_q <= index_q + 1'b1;
      end
    end
  end

  // ---- The byte on offer. A string's byte is fetched while the byte before it is on offer.

  logic [7:0] name_byte, custom_byte, text_byte_q, public_byte;

  assign name_byte   = 8'(name_q >> {index_q[$clog2(NAME_BYTES)-1:0], 3'b000});
  assign custom_byte = 8'(custom_q >> {index_q[$clog2(CUSTOM_BYTES)-1:0], 3'b000});

  always_ff @(posedge clk_i) begin
    if (sent) text_byte_q <= string_q == Name ? name_byte : custom_byte;
  end

  always_comb begin
    case (step_q)
      RateSize:   public_byte = 8'd1;
      Rate:       public_byte = rate_i;
      LengthSize: public_byte = length_high != '0 ? 8'd2 : 8'd1;
      LengthHigh: public_byte = length_high;
      LengthLow:  public_byte = length_low;
      default:    public_byte = text_byte_q;
    endcase
  end

  logic takes_key;
  assign takes_key = load_i && keyed_i;

  for (genvar s = 0; s < SHARES; s++) begin : g_share
    logic [8*KEY_BYTES-1:0] key_q;
    logic [7:0] key_byte_q;

    always_ff @(posedge clk_i) begin
      if (clear_i || (!valid_o && !takes_key)) key_q <= '0;
      else if (!valid_o) key_q <= key_i[s];

      if (clear_i || !valid_o) key_byte_q <= '0;
      else if (ready_i) key_byte_q <= 8'(key_q >> {index_q[$clog2(KEY_BYTES)-1:0], 3'b000});
    end

    assign byte_o[s] = string_q == Key && step_q == Contents ? key_byte_q
                                                             : s == 0 ? public_byte : '0;
  end

endmodule
