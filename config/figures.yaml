# How every figure looks. After a change, `make figures` redraws them without training.

# For a journal's column, try width 3.4 and font_size 7; for a slide, 13.3 and 16.
width: 7  # inches; the panels rearrange to fit, and the height follows
font_size: 8  # points
formats: [png, pdf]  # of png, pdf and svg
captioned: [png, gif]  # these formats also carry the title and the notes; <figure>.txt always has them
dpi: 150
theme: ticks  # seaborn's: ticks, white, whitegrid, dark or darkgrid
matplotlib: {}  # any of its settings, such as {font.family: serif}
