"""The kinds of ledger entry. A file's `KIND` gives its schema, its tally and its sections."""
