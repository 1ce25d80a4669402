"""The exit statuses."""

DONE = 0
FAULT = 1
"""Some board is invalid, or an audit found a fault."""
BAD_INPUT = 2
INTERRUPTED = 130
