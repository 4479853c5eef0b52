apiVersion: cluster.x-k8s.io/v1beta2
kind: Cluster
metadata:
  name: edge
spec:
  clusterNetwork:
    services:
      cidrBlocks: [192.168.0.0/16]
  topology:
    classRef: {name: small}
    version: v1.33.2
    workers:
      machinePools:
      - {class: nodes, name: one, replicas: 1}
      - {class: nodes, name: two, replicas: 2}
