"""An account's layouts."""

from campaigns.games.anygame.models import SavedLayout
from campaigns.games.anygame.rules.layouts import LAYOUT_FILE
from campaigns.play.account_data import AccountData

LAYOUTS = AccountData(
    SavedLayout, LAYOUT_FILE, "layout", "part", lambda each: len(each.parts), "games/anygame/layouts.html"
)
