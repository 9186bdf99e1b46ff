"""What follows from an event, or from any change, whatever caused it."""
