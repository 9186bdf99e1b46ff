"""Overland travel, in exact fractions of miles and hours. Dice are rolled elsewhere."""
