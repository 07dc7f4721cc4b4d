"""Documents that share a name, to persons.

`cluster` is `byname people`, and `threads` the same for the threads of a project. The methods are
in `default/` and `paper/`, and what they read in a text is in `features/`.
"""
