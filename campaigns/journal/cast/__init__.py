"""A campaign's characters, places and threads."""
