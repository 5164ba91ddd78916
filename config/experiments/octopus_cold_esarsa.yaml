# Why does the paper's ESARSA fail more often than ours? Here it cools much further than our race would have it.
# We picked this temperature because its results resemble the paper's, so that resemblance is no test.
based_on: octopus
study: true
algorithms:
  esarsa: {final_temperature: 0.001}
