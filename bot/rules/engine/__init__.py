"""Resolving a declaration, and revising the past. It names no feature: `Engine` is given those."""
