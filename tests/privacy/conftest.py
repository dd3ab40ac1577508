from tests.web.conftest import either_tab, seeded_dice, tab, visitor

__all__ = ["either_tab", "seeded_dice", "tab", "visitor"]
