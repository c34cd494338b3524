"""Boards as people keep them: by name, as text, or in a TOML, JSON, CSV or xlsx file."""
