// A stream core's `control` task proves every CHECK. `data` assumes those, and proves each LEMMA by
// induction; if that fails, a search looks for a trace from reset. `cover` reaches every REACH.
// A design with no primitive to slow it is proved WHOLE, both kinds at once.
// A monitor that uses these has a signal `started`, which rises after the first reset.
//
// A monitor states its claim on the core's ports, and on those of the contract that stands in for
// `PRIMITIVE. Only its NAME_invariants.svh looks inside the core. That file helps the solver, and
// gives each *witness* its value. A witness is a choice that the standard leaves to the core, or a
// value that the monitor checks against its own.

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

// A HINT is a LEMMA that `control` may use a cycle late, which keeps the reasoning from a circle.
`ifdef CONTROL
  `define HINT(name, condition) \
    logic name``_q = 1'b1; \
    always_ff @(posedge aclk) name``_q <= !started || (condition); \
    always_comb name: assume (name``_q);
`else
  `define HINT(name, condition) `LEMMA(name, condition)
`endif

`ifdef COVER
  `define REACH(name, condition) always_comb if (started) name: cover (condition);
`else
  `define REACH(name, condition)
`endif
