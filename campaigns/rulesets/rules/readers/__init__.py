"""A reader for each kind of entry. Each keeps what it reads, and returns its id."""
