from django.apps import AppConfig


class FateConfig(AppConfig):
    name = "campaigns.fate"
    verbose_name = "Fate Solo"

    def ready(self) -> None:
        from campaigns.fate.game import FATE_SOLO
        from campaigns.play import games

        games.register(FATE_SOLO)
