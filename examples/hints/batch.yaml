# Two pods of which the small node has room for one.
apiVersion: v1
kind: Pod
metadata:
  name: batch-1
  namespace: jobs
spec:
  nodeSelector: {pool: small}
  containers:
  - {name: app, image: example.com/batch, resources: {requests: {cpu: "3"}}}
---
apiVersion: v1
kind: Pod
metadata:
  name: batch-2
  namespace: jobs
spec:
  nodeSelector: {pool: small}
  containers:
  - {name: app, image: example.com/batch, resources: {requests: {cpu: "3"}}}
