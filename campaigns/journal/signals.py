"""For the games, which lie above the journal and must follow its changes. All are sent under the lock."""

from django.dispatch import Signal

# With `campaign`: one of its cast has been shown to readers or kept from them, or renamed while kept from them.
cast_changed = Signal()
# With `campaign` and `entry`: the player has hidden an event, or shown it.
entry_changed = Signal()
# With `campaign` and `entry`: the player has corrected the wording of its question.
question_reworded = Signal()
