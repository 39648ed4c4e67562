"""What a change did to the things that a claim mentions."""
