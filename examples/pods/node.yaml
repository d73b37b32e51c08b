# A tenant, and a node with CPU and memory for its pods.
apiVersion: v1
kind: Namespace
metadata:
  name: shop
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
status:
  allocatable: {cpu: "8", memory: 16Gi}
