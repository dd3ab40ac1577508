from django.apps import AppConfig


class PlayConfig(AppConfig):
    name = "campaigns.play"

    def ready(self) -> None:
        from campaigns.journal import signals
        from campaigns.play.engine import hidden_steps, privacy, rewording

        signals.cast_changed.connect(privacy.follow_cast)
        signals.entry_changed.connect(hidden_steps.follow_entry)
        signals.question_reworded.connect(rewording.follow_question)
