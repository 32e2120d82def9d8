"""What people write besides their performances, and taking it back."""
