"""A seeded soak: anyone taps anything, while Discord fails, the server changes and the days go by.

`players` and `mishaps` make things happen on a `server`, one `steps.Step` at a time. After each, `games`,
`inbox` and `texts` take in what has changed, and `checks` and the `*_checks` hold it to the rules.
`run` draws the lots, and `occasions` lists what a long run must have seen. `seeds` sets a run up, on
SQLite under a `schedule` that makes it repeatable.
"""
