"""A file for each thing that can be declared. `play.features` hands them to the engine."""
