"""Dice, and the places that their faces can come from."""

from oracle.dice.faces import BadFaces, read_faces, write_faces
from oracle.dice.roll import FATE, Dice, Roll, Sides, Throw
from oracle.dice.sources import DiceNeeded, HandDice, ListedDice, ScriptedDice, SystemDice

__all__ = [
    "FATE",
    "BadFaces",
    "Dice",
    "DiceNeeded",
    "HandDice",
    "ListedDice",
    "Roll",
    "ScriptedDice",
    "Sides",
    "SystemDice",
    "Throw",
    "read_faces",
    "write_faces",
]
