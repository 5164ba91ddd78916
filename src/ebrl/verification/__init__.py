"""`make verify`: do the published tables follow from their runs, and the runs from this code?"""
