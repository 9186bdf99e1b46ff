"""The rules that the d20 games have in common. A game overrides those that it does not share."""
