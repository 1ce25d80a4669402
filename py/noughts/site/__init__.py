"""Fetch the runtime, build the static site, and serve it."""
