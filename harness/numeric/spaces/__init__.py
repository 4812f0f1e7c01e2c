"""One file for each kind of type: its operations, classes, drawing, shrinking and printing."""
