"""Questions put to the engine: the draft's sampling, and why a board plays as it does."""
