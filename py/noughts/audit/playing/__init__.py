"""Audit a Python game by playing it as a person does, where none of its functions can be called.

A `sitting` is one run of the whole `program`, with `tk` and `pygame` in place of its window. Each
question needs a run from the start, which a `tape` makes quick and repeatable.

`discovery` makes `trials` on the likeliest `scripts`, to find a way through the `menus`, the
`boards` in the program's variables, and how `moves` are made. That is a `recipe`, which the adapter
spells out. `game` follows it to answer the grader, and `auditing` decides when all this is needed.
"""
