# The regions of the edge network. Operations keep this file.
central:
  country: DE
  agent_version: 1.9

north:
  country: NO
  agent_version: 1.10
  maintenance:
    on: tuesday
    hour: 4

west:
  country: IE
  agent_version: 1.8
  maintenance:
    hour: 23
