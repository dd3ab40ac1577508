"""What the journal records of a Fate Solo campaign."""
