"""Signals that let the games react to the journal, which cannot import them. All are sent under the campaign's lock."""

from django.dispatch import Signal

# With `campaign`: one of its cast has been shown to readers or kept from them, or renamed while kept from them.
cast_changed = Signal()
# With `campaign` and `entry`: the player has hidden an event, or shown it.
entry_changed = Signal()
# With `campaign` and `entry`: the player has corrected the wording of its question.
question_reworded = Signal()
