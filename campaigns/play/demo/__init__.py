"""Builds the campaigns of `afterword demo`."""
