"""Taking a person out of the data folder."""
