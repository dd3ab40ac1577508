"""A campaign's pictures, from the upload to the page."""
