"""The web server of `afterword serve`."""
