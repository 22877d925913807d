// What the checkers have in common.
package gemel_checker_pkg;
  /* verilator lint_off UNUSEDPARAM */

  // What becomes of one party's rules. A simulation asserts them all; a proof assumes some.
  localparam int Assert = 0, Assume = 1, Ignore = 2;

  // The most cycles from gemel_accel's taking a request to its offering the response.
  localparam int WaitLimit = 1024;

  // The released offsets. They are stated apart from gemel_accel_pkg, so that none can move unseen.
  localparam logic [11:0] Id = 'h00, Version = 'h04, Capabilities = 'h08, Command = 'h0c;
  localparam logic [11:0] Status = 'h10, IrqEnable = 'h14, Progress = 'h18;
  localparam logic [11:0] Config = 'h20, OutputBits = 'h24, LastBits = 'h28;
  localparam logic [11:0] DataIn = 'h30, DataLast = 'h34, DataOut = 'h38;
  localparam logic [11:0] Key = 'h40, Iv = 'h50;

  // And those that gemel_subsystem adds.
  localparam logic [11:0] Claim = 'h60, PortUses = 'h68, LoadedUses = 'h6c, CustomBytes = 'h70;
  localparam logic [11:0] Source = 'h80, SourceBytes = 'h88, SourceLast = 'h8c;
  localparam logic [11:0] Target = 'h90, TargetBytes = 'h98;
  localparam logic [11:0] Custom = 'ha0, Tag = 'hc0, LoadedKey = 'h100, LoadedMask = 'h140;

  /* verilator lint_on UNUSEDPARAM */
endpackage
