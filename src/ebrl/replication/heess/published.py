"""Numbers from the original works, to compare ours with."""

# Reward per step after 400,000 actions in Fig. 4.2 of Heess, Silver and Teh. This is a second-hand reading of
# the figure, from the GitHub repository Louiii/DPPsForRL; we have not checked it against the figure itself.
BLOCKER_FINAL = {"enatdac": -0.691, "eqnac": -0.696, "nn": -0.712, "esarsa": -0.715}
