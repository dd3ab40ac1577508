"""From a player's Markdown to the HTML that is stored."""
