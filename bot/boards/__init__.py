"""The boards, and how a position on one becomes a scene to draw."""
