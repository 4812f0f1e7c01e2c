"""The meanings of constants that belong to no single type, a file for each subject."""
