# A control: Gibbs sampling of the tempered joint is not ESARSA's eq. 4, so this enumerates all 2^14 actions.
based_on: octopus
study: true
evaluations: 4
final_runs: 5
algorithms:
  esarsa: {sampler: exact}
