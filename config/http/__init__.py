"""What surrounds every request: middleware, limits, sessions and health."""
