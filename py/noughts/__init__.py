"""Exact, explained analysis of tic-tac-toe and of k in a row."""
