"""Read JavaScript source, and propose adapters for it.

`code` indexes the functions and the values that were loaded, and `entries` ranks the functions. For
one function, `plans` finds the objects and boards that it needs, `forms` the shapes and symbols of
its board, `arguments` and `state` what to pass and to set, and `answers` where its move is.
`fitter` puts them together, and `auditing` has the best one graded. Where none fits,
`clicking` plays the game on its own page or in its terminal, from the `starts` that work.
"""
