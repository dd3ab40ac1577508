from django.apps import AppConfig


class PostFactumConfig(AppConfig):
    name = "campaigns.postfactum"
    verbose_name = "Post Factum Solo"

    def ready(self) -> None:
        from campaigns.play import games
        from campaigns.postfactum.game import POST_FACTUM

        games.register(POST_FACTUM)
