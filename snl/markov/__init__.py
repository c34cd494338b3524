"""Absorbing Markov chains, and the one solver under `Chain` and `solve`. Nothing here knows of a board."""
