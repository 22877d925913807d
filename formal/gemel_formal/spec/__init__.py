"""LSH, HIGHT and Keccak-p, written once for any kind of word: integers, symbols or Verilog."""
