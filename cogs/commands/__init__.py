"""The extensions, one for each topic, and the helpers that only they use."""
