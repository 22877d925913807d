// The modes of gemel_kmac and gemel_kmac_masked: the values of cfg_mode_i.
package gemel_kmac_pkg;

  localparam logic [3:0] Cshake128 = 4'd0;
  localparam logic [3:0] Cshake256 = 4'd1;
  localparam logic [3:0] Kmac128 = 4'd2;
  localparam logic [3:0] Kmac256 = 4'd3;
  localparam logic [3:0] KmacXof128 = 4'd4;
  localparam logic [3:0] KmacXof256 = 4'd5;

endpackage
