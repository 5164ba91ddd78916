# A second set of seeds, on which `make other-seeds` repeats the races and the final runs behind the claims.
out: results/other_seeds
first_tuning_seed: 13000000
first_final_seed: 12000000
