"""Trains Tokenstep's small models and writes them as GGUF."""
