"""Readers and writers for what people type, paste and upload."""
