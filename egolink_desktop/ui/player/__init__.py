"""This package is the player, with its picture, sound and controls."""
