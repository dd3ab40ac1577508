from django.apps import AppConfig


class PostFactumConfig(AppConfig):
    name = "campaigns.games.postfactum"
    verbose_name = "Post Factum Solo"

    def ready(self) -> None:
        from campaigns.games.postfactum.game import POST_FACTUM
        from campaigns.journal import quota
        from campaigns.play.engine import games

        games.register(POST_FACTUM)
        quota.WEIGHED["postfactum.SavedSetting"] = "owner"
