// A job's `control` task proves every CHECK, and finds its own invariant. `data` assumes those, and
// proves each LEMMA by induction; if that fails, `search` looks for a trace from reset. `cover`
// reaches every REACH. A design with no primitive to slow it is proved WHOLE, both kinds at once.
// A monitor that uses these has a signal `started`, which rises after the first reset.

`ifdef DATA
  `define CHECK(name, condition) always_comb if (started) name: assume (condition);
  `define LEMMA(name, condition) always_comb if (started) name: assert (condition);
`elsif CONTROL
  `define CHECK(name, condition) always_comb if (started) name: assert (condition);
  `define LEMMA(name, condition)
`elsif WHOLE
  `define CHECK(name, condition) always_comb if (started) name: assert (condition);
  `define LEMMA(name, condition) always_comb if (started) name: assert (condition);
`else
  `define CHECK(name, condition)
  `define LEMMA(name, condition)
`endif

`ifdef COVER
  `define REACH(name, condition) always_comb if (started) name: cover (condition);
`else
  `define REACH(name, condition)
`endif
