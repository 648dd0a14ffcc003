"""A file for each measurement. `rig` is what they share; `programs` run in other processes."""
