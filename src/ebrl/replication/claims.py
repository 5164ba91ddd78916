"""Every claim, in the order of the sources.

The Snakefile imports this module on every start, to learn which runs the claims read. So it needs only NumPy.
"""

from ebrl.replication.heess.claims.at_large import AT_LARGE
from ebrl.replication.heess.claims.blocker import BLOCKER
from ebrl.replication.heess.claims.gridworld import GRID
from ebrl.replication.heess.claims.octopus import OCTOPUS
from ebrl.replication.heess.claims.stochastic import STOCHASTIC
from ebrl.replication.lehnert.claims.acrobot import ACROBOT_CLAIMS
from ebrl.replication.lehnert.claims.at_large import CONCLUSION
from ebrl.replication.lehnert.claims.baird import STAR
from ebrl.replication.lehnert.claims.mountain_car import CAR_CLAIMS
from ebrl.report.claims.declaring import gathered

CLAIMS = gathered(STOCHASTIC, BLOCKER, OCTOPUS, GRID, AT_LARGE, STAR, CAR_CLAIMS, ACROBOT_CLAIMS, CONCLUSION)
