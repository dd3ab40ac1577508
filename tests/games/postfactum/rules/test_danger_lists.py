import pytest

from campaigns.games.postfactum.rules.danger_lists import read_dangers
from campaigns.play.rules.moves import IllegalMove


@pytest.mark.parametrize(
    "text",
    [
        "Drowning (Swimming)\nMutiny (Command)",
        "\ufeffDrowning(Swimming),\r\n\r\n  Mutiny （Command）.\r\n",
        "At sea\n- Drowning (Swimming)\n• Mutiny (Command)",
        "At sea:\nDrowning (Swimming)\nMutiny (Command)",
        "# At sea (draft)\n1. **Drowning** (Swimming)\n2) Mutiny (Command)",
        "Sea dangers (d6)\n1-3 Drowning (Swimming)\n4-6 Mutiny (Command)",
        "Danger (expertise)\n1\tDrowning (Swimming)\n2\tMutiny (Command)",
        "Drowning (Swimming), Mutiny (Command)",
        "Drowning (Swimming)\nMutiny (Command)\ndrowning (swimming)",
    ],
)
def test_however_a_list_is_typed_it_gives_the_same_dangers(text):
    assert read_dangers(text) == [("Drowning", "Swimming"), ("Mutiny", "Command")]


def test_names_keep_their_numbers_and_brackets():
    assert read_dangers("3 wolves (Hunting)\nTraps (magical) (Lore (old))") == [
        ("3 wolves", "Hunting"),
        ("Traps (magical)", "Lore (old)"),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "Paste a list"),
        ("Drowning\nMutiny (Command)", "Line 1: “Drowning” must end with its expertise"),
        ("Drowning (Swimming)\n\nMutiny ()", "Line 3"),
        ("Drowning (Swimming)\nDrowning (Luck)", "Line 2: Drowning is listed twice"),
        pytest.param("(" * 5_000, "characters each", id="long"),
    ],
)
def test_a_bad_line_is_named(text, message):
    with pytest.raises(IllegalMove, match=message):
        read_dangers(text)
