"""A new party of four against six dangers, with figures that were worked out independently of the forecast."""

FILE = {
    "party": [
        {"name": "Brann", "sp": 6, "resources": 4, "expertise": {"Physical attacks": 4, "Ranged attacks": 2}},
        {"name": "Isolde", "sp": 6, "resources": 2, "expertise": {"Getting lost": 3, "Starving": 3}},
        {
            "name": "Wick",
            "sp": 6,
            "resources": 5,
            "expertise": {"Mundane traps": 3},
            "broad": [
                {"name": "First aid", "level": 3, "dangers": ["Physical attacks", "Mundane traps", "Poison", "Disease"]}
            ],
        },
        {"name": "Oake", "sp": 6, "resources": 3, "expertise": {"Curse": 3, "Disease": 3}},
    ],
    "dangers": ["Physical attacks", "Getting lost", "Starving", "Mundane traps", "Disease", "Flame"],
}

# For X from 1 to 4: everyone home, wiped out, expected XP, then each adventurer's own chance.
FIGURES = [
    [0.696742323868, 0.255406797001, 2.417552518426, 0.718812965496, 0.7198307488, 0.721336490006, 0.724820745132],
    [0.239160472233, 0.720295317602, 1.962618561237, 0.256459425815, 0.257422275182, 0.259385280204, 0.265348524444],
    [0.052124245548, 0.933393877254, 0.869981696459, 0.05782955515, 0.058181906246, 0.059178028183, 0.062292080824],
    [0.008359976928, 0.988359563403, 0.247367508093, 0.009538353903, 0.009616534823, 0.009926844694, 0.010852008206],
]
