"""Whole rulesets, from the Datasworn packages that a player brings."""
