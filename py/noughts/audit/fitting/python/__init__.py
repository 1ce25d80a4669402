"""Read Python source, and propose adapters for it.

`project` loads the code, `outline` indexes it and `entries` ranks its functions. For one function:

- `slots` says what each parameter is for, and `flow` which of their classes it wants.
- `plans` finds the ways to give it a board, with `objects` to make, `state` to set, or a `replay`.
- `forms` pairs the shapes of `boards` with the symbols of `marks`.
- `calls` writes a plan out, with `values` for the arguments and `switches` for the level.
- `answers` finds the move in what comes back, and `validating` a validator's verdict.
- `adapter` writes it all down.

`fitter` puts them together.
"""
