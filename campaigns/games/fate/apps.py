from django.apps import AppConfig


class FateConfig(AppConfig):
    name = "campaigns.games.fate"
    verbose_name = "Fate Solo"

    def ready(self) -> None:
        from campaigns.games.fate.game import FATE_SOLO
        from campaigns.play.engine import games

        games.register(FATE_SOLO)
