# The Acrobot as the textbook defines it, at the settings that won in the author's variant.
based_on: acrobot_author
task_options: {variant: textbook}
