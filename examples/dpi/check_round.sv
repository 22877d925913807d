// Checks a module against the C golden model through DPI.
module check_round;
  import gemel_dpi_pkg::*;

  bit [63:0] state, expected, found;
  bit [31:0] subkeys;

  my_hight_round dut (
      .state_i  (state),
      .subkeys_i(subkeys),
      .state_o  (found)
  );

  initial begin
    repeat (1000) begin
      state   = {$urandom, $urandom};
      subkeys = $urandom;
      #1;
      if (gemel_golden_hight_round(Encrypt, 0, state, subkeys, expected) != 0)
        $fatal(1, "the model refused its arguments");
      if (found != expected) $fatal(1, "%h gave %h, not %h", state, found, expected);
    end
    $display("PASS: 1000 rounds match");
    $finish;
  end
endmodule
