# The Acrobot as the textbook defines it, at the settings that the thesis states.
based_on: acrobot_author_stated
study: true
task_options: {variant: textbook}
algorithms: [q_rho, gq, pgq]
