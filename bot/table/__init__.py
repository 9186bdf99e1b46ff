"""The referee, who decides who may do what, and the store, which keeps it."""
