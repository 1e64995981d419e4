"""Trains Tokenstep's character models and writes them as GGUF."""
