"""The `snl` command: runs notebooks through papermill and files what they make."""

import sys

# If this optional package is there, importing nbformat spends seconds on a grammar of addresses that no notebook needs.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
