"""check.pyz: the checker as one file, for anyone who has Python and nothing else."""
