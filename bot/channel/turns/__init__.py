"""The clock, and what is said as each wait begins and ends."""
