"""Views and events as sentences, buttons and pictures."""
