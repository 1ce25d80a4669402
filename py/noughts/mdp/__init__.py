"""The game as a Markov decision process: its model, opponents, solvers, learning and exports.

Import from the modules themselves: the page starts without most of them.
"""
