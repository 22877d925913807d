"""The claims about a user's software: C, C++, Rust and machine code."""
