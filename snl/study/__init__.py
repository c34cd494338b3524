"""Questions put to the engine: why a board plays as it does, and which board would meet a brief."""
