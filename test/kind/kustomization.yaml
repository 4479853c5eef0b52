# What Tilt deploys beside the simulator.
resources:
- ../../config/default

patches:
- path: to-simulator.yaml
  target:
    kind: Deployment
