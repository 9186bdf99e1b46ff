"""The two house rules that a 5e table can set. Neither SRD has them."""

from bot.rules.games.book import R, Switch

SWITCHES = {
    "flanking": Switch(
        "Flanking",
        {
            "no": (R, "There is no flanking."),
            "yes": (R, "Two allies on opposite sides of an enemy have advantage on it in melee."),
        },
    ),
    "diagonals": Switch(
        "Diagonals",
        {
            "5-5-5": (R, "A diagonal costs 5 ft, like any other step."),
            "5-10-5": (R, "Every second diagonal costs 10 ft."),
        },
    ),
}
