"""The three games. Each is a Django app that registers a `Game`."""
