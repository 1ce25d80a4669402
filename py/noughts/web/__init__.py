"""The page: state, update and view, as plain functions that need no browser."""
