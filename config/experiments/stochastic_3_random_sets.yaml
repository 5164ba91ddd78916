# Stochastic-policy task 3 with a random set of good actions for every run, since we do not know the paper's.
based_on: stochastic_3
study: true
task_options: {random_good_actions: true}
