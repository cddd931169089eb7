"""`korcoref bench`: speed and memory from text to clusters, each subject in a new process."""
