"""One game from sign-ups to result: its commands, records and folds. As pure as the rules."""
