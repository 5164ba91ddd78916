# Mountain Car as the textbook defines it, at the settings that won in the author's variant.
based_on: mountain_car_author
task_options: {variant: textbook}
