"""Clean a training set: keep the rows that are fit to train on, and give a reason for each of the rest."""
