"""The kill run and the load run, which drive the real process. docs/load.md has their figures."""
