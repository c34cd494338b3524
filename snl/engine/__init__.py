"""One throw function, the table made from it, and the solver, simulator and replay that read the table."""
