from django.apps import AppConfig


class AnyGameConfig(AppConfig):
    name = "campaigns.games.anygame"
    verbose_name = "Any game"

    def ready(self) -> None:
        from campaigns.games.anygame.game import ANY_GAME
        from campaigns.journal import quota
        from campaigns.play.engine import games

        games.register(ANY_GAME)
        quota.WEIGHED["anygame.SavedLayout"] = "owner"
