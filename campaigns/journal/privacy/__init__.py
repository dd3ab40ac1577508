"""What readers never get, and how it is taken out."""
