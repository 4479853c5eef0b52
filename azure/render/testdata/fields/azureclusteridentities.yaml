base: basic.yaml
fields:
  spec: {noEffect: An identity says how to sign in. Package identity tests the credential that it yields.}
