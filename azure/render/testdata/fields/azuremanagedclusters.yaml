base: basic.yaml
fields:
  spec.controlPlaneEndpoint: {noEffect: The provider fills it in.}
