# For trying out search spaces and criteria at full size, without seeing the seeds on which claims are published.
out: results/pilot
first_tuning_seed: 7100000
first_final_seed: 7200000
