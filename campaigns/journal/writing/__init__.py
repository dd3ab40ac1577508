"""Notes, their drafts and versions, and the text boxes that write them."""
