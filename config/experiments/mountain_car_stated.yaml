# Mountain Car as the textbook defines it, at the settings that the thesis states.
based_on: mountain_car_author_stated
study: true
task_options: {variant: textbook}
algorithms: [q_rho, gq, pgq]
