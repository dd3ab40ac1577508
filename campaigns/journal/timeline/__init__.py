"""The journal's entries in order: adding, paging, headings and search."""
