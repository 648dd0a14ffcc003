"""Questions, checks and going live, for the terminal and the set-up page alike."""
