"""A whole installation in one file. It knows no model: it copies the tables that the recorded migrations make."""
