"""Computes reference answers for subword models, with no code from the engine."""
