"""The results that the two works themselves report. README.md in this folder gives their credit and method."""
