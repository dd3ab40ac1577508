"""The base class of a move's form, and the forms that every game shares."""
