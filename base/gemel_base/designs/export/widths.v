// Rules for Yosys's techmap. Yosys leaves an operator's operands as narrow as they can be, which
// linters take for a mistake. These give each operand the width that Verilog computes in.

(* techmap_celltype = "$add $sub $mul $and $or $xor $xnor $eq $ne $lt $le $gt $ge $shl $shr $sshl $sshr $shift $shiftx" *)
module binary (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";
  parameter [B_WIDTH-1:0] _TECHMAP_CONSTMSK_B_ = 0, _TECHMAP_CONSTVAL_B_ = 0;
  localparam Type = _TECHMAP_CELLTYPE_;
  localparam Compares = Type == "$eq" || Type == "$ne" || Type == "$lt" || Type == "$le" ||
                        Type == "$gt" || Type == "$ge";
  localparam Selects = Type == "$shift" || Type == "$shiftx";
  localparam Shifts = Selects || Type == "$shl" || Type == "$shr" || Type == "$sshl" || Type == "$sshr";
  localparam Operands = Shifts || A_WIDTH > B_WIDTH ? A_WIDTH : B_WIDTH;
  localparam Width = Compares || Operands > Y_WIDTH ? Operands : Y_WIDTH;
  localparam Right = Shifts ? B_WIDTH : Width, Result = Compares ? 1 : Width;
  // A select out of range is undefined, so a shift serves for one.
  localparam Signed = B_SIGNED && !(Selects && _TECHMAP_CONSTMSK_B_[B_WIDTH-1] &&
                                    _TECHMAP_CONSTVAL_B_[B_WIDTH-1] === 1'b0);
  localparam NewType = !Selects ? Type : Signed ? "$shift" : "$shr";

  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire _TECHMAP_FAIL_ = NewType == Type && A_WIDTH == Width && B_WIDTH == Right && Y_WIDTH == Result;
  wire [Width-1:0] a = {{Width{A_SIGNED && A[A_WIDTH-1]}}, A};
  wire [Right-1:0] b = {{Right{B_SIGNED && B[B_WIDTH-1]}}, B};
  wire [Result-1:0] y;

  assign Y = y;

  (* techmap_chtype = NewType *)
  _TECHMAP_PLACEHOLDER_ #(
    .A_SIGNED(A_SIGNED), .B_SIGNED(Signed),
    .A_WIDTH(Width), .B_WIDTH(Right), .Y_WIDTH(Result)
  ) _TECHMAP_REPLACE_ (.A(a), .B(b), .Y(y));
endmodule

(* techmap_celltype = "$not $neg $pos" *)
module unary (A, Y);
  parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";

  input [A_WIDTH-1:0] A;
  output [Y_WIDTH-1:0] Y;

  wire _TECHMAP_FAIL_ = A_WIDTH == Y_WIDTH;
  wire [Y_WIDTH-1:0] a = {{Y_WIDTH{A_SIGNED && A[A_WIDTH-1]}}, A};

  (* techmap_chtype = _TECHMAP_CELLTYPE_ *)
  _TECHMAP_PLACEHOLDER_ #(.A_SIGNED(A_SIGNED), .A_WIDTH(Y_WIDTH), .Y_WIDTH(Y_WIDTH)) _TECHMAP_REPLACE_ (.A(a), .Y(Y));
endmodule

(* techmap_celltype = "$logic_not" *)
module is_zero (A, Y);
  parameter A_SIGNED = 0, A_WIDTH = 1, Y_WIDTH = 1;

  input [A_WIDTH-1:0] A;
  output [Y_WIDTH-1:0] Y;

  assign Y = A == {A_WIDTH{1'b0}};
endmodule

(* techmap_celltype = "$logic_and $logic_or" *)
module logical (A, B, Y);
  parameter A_SIGNED = 0, B_SIGNED = 0, A_WIDTH = 1, B_WIDTH = 1, Y_WIDTH = 1;
  parameter _TECHMAP_CELLTYPE_ = "";

  input [A_WIDTH-1:0] A;
  input [B_WIDTH-1:0] B;
  output [Y_WIDTH-1:0] Y;

  wire _TECHMAP_FAIL_ = A_WIDTH == 1 && B_WIDTH == 1 && Y_WIDTH == 1;

  assign Y = _TECHMAP_CELLTYPE_ == "$logic_and" ? |A && |B : |A || |B;
endmodule
