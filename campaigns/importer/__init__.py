"""The Import page: archives, and journals that were kept elsewhere."""
